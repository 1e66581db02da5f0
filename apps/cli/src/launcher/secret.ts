import { createHash, randomBytes } from 'node:crypto'
import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { inHome, readPrivate, writePrivate } from './settings.ts'

/** A setting may list several secrets, the current one first. */
const idsOf = (secrets: string): string[] =>
  secrets.split(',').map((secret) => createHash('sha256').update(`secret id ${secret}`).digest('hex'))

/** The given secret, or the home's own. Starting with any but the one in use would leave data that cannot be read. */
export function loadSecret(): string {
  const secret = process.env.LEASEGATE_SECRET || readPrivate('secret')?.trim()
  const idInUse = readPrivate('secret.id')
  if (idInUse && !secret) {
    throw new Error(
      `The secret that this data was written with is missing. Set LEASEGATE_SECRET, or restore ${inHome('secret')}.`,
    )
  }
  if (idInUse && secret && !idsOf(secret).includes(idInUse)) {
    throw new Error(
      'This data was written with another secret. Set LEASEGATE_SECRET to that one, or to NEW,OLD to change it.',
    )
  }
  if (secret) return secret
  const generated = randomBytes(32).toString('base64url')
  writePrivate('secret', `${generated}\n`)
  return generated
}

/** A home that has no secret yet takes the backup's. One that has is never overwritten. */
export function adoptBackupSecret(folder: string): void {
  if (process.env.LEASEGATE_SECRET || readPrivate('secret') || readPrivate('secret.id')) return
  const file = join(folder, 'secret')
  if (!existsSync(file))
    throw new Error(`There is no ${file}. Name a backup's folder, or set LEASEGATE_SECRET to its secret.`)
  writePrivate('secret', readFileSync(file, 'utf8'))
}

/** Called once the servers have accepted it. */
export const markSecretInUse = (secret: string): void => writePrivate('secret.id', idsOf(secret)[0] ?? '')
