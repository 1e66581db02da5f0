import { hashToken, randomToken } from '@leasegate/keyring'
import type { Identity } from './identity.ts'

export const MINUTE_MS = 60_000
export const DAY_MS = 24 * 60 * MINUTE_MS

export interface TokenUse<Purpose extends string> {
  purpose: Purpose
  subject: string
}

export async function issueToken({ db }: Identity, use: TokenUse<string>, lifeMs: number): Promise<string> {
  const token = randomToken()
  await db.global.oneTimeToken.deleteMany({ where: { expiresAt: { lt: new Date() } } })
  await db.global.oneTimeToken.create({
    data: { ...use, hash: hashToken(token), expiresAt: new Date(Date.now() + lifeMs) },
  })
  return token
}

export async function peekToken<Purpose extends string>(
  { db }: Identity,
  token: string,
  purposes: readonly Purpose[],
): Promise<TokenUse<Purpose> | undefined> {
  const row = await db.global.oneTimeToken.findUnique({
    where: { hash: hashToken(token), purpose: { in: [...purposes] }, expiresAt: { gt: new Date() } },
  })
  return row ? { purpose: row.purpose as Purpose, subject: row.subject } : undefined
}

/** True for exactly one caller. */
export async function spendToken({ db }: Identity, token: string, use: TokenUse<string>): Promise<boolean> {
  const where = { ...use, hash: hashToken(token), expiresAt: { gt: new Date() } }
  return (await db.global.oneTimeToken.deleteMany({ where })).count === 1
}
