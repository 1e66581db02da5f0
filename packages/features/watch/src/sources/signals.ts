import { promisify } from 'node:util'
import { gunzip } from 'node:zlib'
import { decodeText, parseEpss, parseKev } from '@leasegate/advisories'
import { inBatches } from '../advisories.ts'
import { storable } from '../watch.ts'
import { commit, type MirrorServices, type Reader } from './mirror.ts'
import { get, MIB } from './reading.ts'

const maxBytes = 64 * MIB

async function download({ outbound }: MirrorServices, url: string): Promise<string> {
  const bytes = Buffer.from(await (await get(outbound, url, { maxBytes })).arrayBuffer())
  return decodeText(bytes[0] === 0x1f ? await promisify(gunzip)(bytes, { maxOutputLength: maxBytes }) : bytes)
}

async function store(services: MirrorServices, source: string, values: Map<string, number>): Promise<string[]> {
  for await (const batch of inBatches(values, 10_000)) {
    const progress = { total: values.size, done: { increment: batch.length } }
    await commit(
      services,
      source,
      progress,
      (db, revision) => db.$executeRaw`
        INSERT INTO signals AS s (source, revision, cve, value)
        SELECT ${source}, ${revision}::int, * FROM unnest(${batch.map(([cve]) => storable(cve))}::text[],
          ${batch.map(([, value]) => value)}::float8[])
        ON CONFLICT (cve, source) DO UPDATE SET value = excluded.value, revision = excluded.revision
        WHERE s.value <> excluded.value`,
    )
  }
  return []
}

export const readKev: Reader = async (services, { id }) => {
  const listed = parseKev(await download(services, services.config.LEASEGATE_KEV_URL))
  if (listed.size === 0) throw new Error('The catalogue is empty')
  const known = await services.database.global.signal.findMany({ where: { source: id }, select: { cve: true } })
  const all = [...listed, ...known.map(({ cve }) => cve)]
  return store(services, id, new Map(all.map((cve) => [cve, Number(listed.has(cve))])))
}

export const readEpss: Reader = async (services, { id }) =>
  store(services, id, parseEpss(await download(services, services.config.LEASEGATE_EPSS_URL)))
