import { Problem } from '@leasegate/contract'
import { hashToken } from '@leasegate/keyring'
import type { Identity } from './identity.ts'

/** The tight password limit is for each account and address together, so that a stranger cannot lock someone out. */
const limits = {
  passwordOfAccountFromAddress: { attempts: 10, minutes: 15 },
  passwordOfAccount: { attempts: 100, minutes: 60 },
  passwordFromAddress: { attempts: 100, minutes: 15 },
  linksToAccount: { attempts: 5, minutes: 15 },
  linksFromAddress: { attempts: 30, minutes: 15 },
  startsFromAddress: { attempts: 300, minutes: 15 },
  orgsOfAccount: { attempts: 10, minutes: 24 * 60 },
  invitationsOfOrg: { attempts: 200, minutes: 24 * 60 },
  exportsOfOrg: { attempts: 10, minutes: 60 },
} as const

type Subjects = Partial<Record<keyof typeof limits, string>>

/**
 * Counts an attempt before it is made, so that parallel guesses cannot slip past, and throws beyond a limit. The counts
 * are in Postgres and hold across web servers. The function that it returns gives the attempt back.
 */
export async function throttle({ db }: Identity, subjects: Subjects): Promise<() => Promise<unknown>> {
  const keys: string[] = []
  for (const [name, subject] of Object.entries(subjects)) {
    const { attempts, minutes } = limits[name as keyof typeof limits]
    const key = `${name}:${hashToken(subject)}`
    const [{ count, waitSeconds }] = await db.global.$queryRaw<[{ count: number; waitSeconds: number }]>`
      INSERT INTO throttles AS t VALUES (${key}, 1, now() + ${minutes}::int * interval '1 minute')
      ON CONFLICT (key) DO UPDATE SET
        count = CASE WHEN t.expires_at > now() THEN t.count + 1 ELSE 1 END,
        expires_at = CASE WHEN t.expires_at > now() THEN t.expires_at ELSE excluded.expires_at END
      RETURNING count, ceil(extract(epoch FROM expires_at - now()))::int AS "waitSeconds"`
    if (count > attempts) {
      const wait = `${Math.ceil(waitSeconds / 60)} min`
      throw new Problem('RATE_LIMITED', `Too many attempts. Try again in ${wait}.`, { retryAfter: waitSeconds })
    }
    keys.push(key)
  }
  return () => db.global.throttle.updateMany({ where: { key: { in: keys } }, data: { count: { decrement: 1 } } })
}
