import { hash } from 'node:crypto'
import { posix } from 'node:path'
import { type Component, collect, componentKey, declare, type Inventory } from '@leasegate/advisories'
import { type Actor, notFound, Problem } from '@leasegate/contract'
import type { DeclaredComponent } from '@leasegate/contract/watch'
import type { OrgDb } from '@leasegate/db'
import { chooseFeeds } from './feeds.ts'
import { findSystem } from './systems.ts'
import { change, record, storable, touchAll, type Watch } from './watch.ts'

/** The files that hold what was sent as JSON, and what was typed in. */
const DECLARED = '(API)'
const BY_HAND = '(by hand)'
const MAX_FILES = 1000
const MAX_LISTED_UNMATCHED = 200

export const keyOf = (component: Component): string =>
  storable(componentKey(component) ?? `product:${component.name.toLowerCase()}`)

/** A system is as old as its oldest file: pushing one says nothing of the others. */
async function summarize(db: OrgDb, orgId: string, system: string): Promise<void> {
  const { _min } = await db.inventoryFile.aggregate({ where: { system }, _min: { updatedAt: true } })
  await db.system.updateMany({ where: { name: system }, data: { updatedAt: _min.updatedAt } })
  await db.touch.createMany({ data: { orgId, system, key: '' }, skipDuplicates: true })
  await chooseFeeds(db)
}

/** Writes, and queues for assessment, only the components that came or went. */
async function replaceComponents(db: OrgDb, file: FileKey, components: Component[]): Promise<void> {
  const wanted = new Map(
    components.map((component) => {
      const body = JSON.stringify(component)
      const digest = hash('sha256', body, 'base64url').slice(0, 22)
      return [digest, { ...file, digest, key: keyOf(component), body }]
    }),
  )
  const stored = await db.inventoryComponent.findMany({ where: file, select: { digest: true, key: true } })
  const went = stored.filter(({ digest }) => !wanted.delete(digest))
  const came = [...wanted.values()]
  const { orgId, system, path } = file
  await db.$executeRaw`
    DELETE FROM inventory_components WHERE org_id = ${orgId} AND system = ${system} AND path = ${path}
      AND digest = ANY (${went.map(({ digest }) => digest)})`
  await db.$executeRaw`
    INSERT INTO inventory_components (org_id, system, path, digest, key, body)
    SELECT ${orgId}, ${system}, ${path}, * FROM unnest(${came.map(({ digest }) => digest)}::text[],
      ${came.map(({ key }) => key)}::text[], ${came.map(({ body }) => body)}::text[])`
  await db.$executeRaw`
    INSERT INTO touches SELECT ${orgId}, ${system}, unnest(${[...went, ...came].map(({ key }) => key)}::text[])
    ON CONFLICT DO NOTHING`
}

interface FileKey {
  orgId: string
  system: string
  path: string
}

/** Call it inside `change`. */
export async function storeFile(db: OrgDb, file: FileKey, format: string, inventory: Inventory, now: Date) {
  const { orgId, system, path } = file
  const { components, exposure, criticality, updatedAt = now } = inventory
  const before = await findSystem(db, system)
  if ((await db.inventoryFile.count({ where: { system, path: { not: path } } })) >= MAX_FILES)
    throw new Problem('QUOTA_EXCEEDED', `A system can have ${MAX_FILES} inventory files.`)
  const unmatched = inventory.unmatched.filter(({ include }) => !include)
  await replaceComponents(db, file, components)
  await db.inventoryFile.deleteMany({ where: file })
  await db.inventoryFile.create({
    data: {
      ...file,
      format,
      components: components.length,
      ecosystems: [...new Set(components.map(({ ecosystem }) => ecosystem ?? 'product'))],
      unmatched: JSON.stringify(unmatched.slice(0, MAX_LISTED_UNMATCHED)),
      skipped: unmatched.length,
      includes: inventory.unmatched.flatMap(({ include, entry }) =>
        include ? storable(include.includes(':') ? entry : posix.join(posix.dirname(path), include)) : [],
      ),
      // A date in the future would keep it fresh for ever.
      updatedAt: updatedAt < now ? updatedAt : now,
    },
  })
  if ((exposure && exposure !== before.exposure) || (criticality && criticality !== before.criticality)) {
    await db.system.updateMany({ where: { name: system }, data: { exposure, criticality } })
    await touchAll(db, orgId, system)
  }
  await summarize(db, orgId, system)
}

/** Replaces the system's list of declared components. */
export async function declareComponents(watch: Watch, system: string, rows: DeclaredComponent[], updatedAt?: Date) {
  const inventory = { ...collect(rows.map(declare)), updatedAt }
  const file = { orgId: watch.orgId, system, path: DECLARED }
  await change(watch, (db) => storeFile(db, file, 'API', inventory, watch.now()))
  return { components: inventory.components.length, unmatched: inventory.unmatched }
}

/** Adds one component by hand, or takes one away by its digest. Neither confirms the rest of the list. */
export function editByHand(watch: Watch, system: string, edit: { add?: DeclaredComponent; remove?: string }) {
  const added = collect(edit.add ? [declare(edit.add)] : [])
  if (added.unmatched[0]) throw new Problem('REQUEST_INVALID', `${added.unmatched[0].reason}.`)
  const file = { orgId: watch.orgId, system, path: BY_HAND }
  return change(watch, async (db) => {
    const rows = await db.inventoryComponent.findMany({ where: file })
    const kept = rows.filter(({ digest }) => digest !== edit.remove).map(({ body }): Component => JSON.parse(body))
    if (edit.remove && kept.length === rows.length) throw notFound('component')
    const inventory = collect([...kept, ...added.components])
    if (inventory.components.length === 0) return dropFile(db, file)
    const updatedAt = (await db.inventoryFile.findFirst({ where: file }))?.updatedAt
    await storeFile(db, file, 'By hand', { ...inventory, updatedAt }, watch.now())
  })
}

async function dropFile(db: OrgDb, file: FileKey): Promise<void> {
  const stored = await db.inventoryFile.deleteMany({ where: file })
  const failed = await db.upload.deleteMany({ where: { ...file, state: 'failed' } })
  if (stored.count + failed.count === 0) throw notFound('file')
  await replaceComponents(db, file, [])
  await summarize(db, file.orgId, file.system)
}

export async function removeFile(watch: Watch, system: string, path: string, by: Actor): Promise<void> {
  await change(watch, async (db) => {
    await dropFile(db, { orgId: watch.orgId, system, path })
    await record(watch, db, 'inventory-file.removed', `${system}: ${path}`, by)
  })
}

/** A person's word that the inventory is still right. */
export async function confirmInventory(watch: Watch, system: string, by: Actor): Promise<void> {
  await change(watch, async (db) => {
    await findSystem(db, system)
    await db.inventoryFile.updateMany({ where: { system }, data: { updatedAt: watch.now() } })
    await summarize(db, watch.orgId, system)
    await record(watch, db, 'inventory.confirmed', system, by)
  })
}
