/**
 * The only tables without row-level security. Every other table has `org_id` first in its primary key and is passed to
 * `isolate` by its migration; a test holds the database to this.
 */
export const globalTables: Readonly<Record<string, string>> = {
  _prisma_migrations: 'which migrations have run',
  orgs: 'names, so that a URL can be resolved',
  deleted_orgs: 'who deleted which organization, and whether its rows have been erased',
  users: 'people, who may belong to several organizations',
  memberships: 'which organizations a person may enter',
  sessions: 'who is signed in',
  passwords: 'how people sign in',
  passkeys: 'how people sign in',
  linked_accounts: 'how people sign in',
  one_time_tokens: 'links and challenges, which come before any organization',
  throttles: 'counts of sign-in attempts',
  heads: 'the directory of due work',
  checked_chains: 'which chains have events that no checkpoint signs yet',
  feeds: 'how far each public feed has been mirrored',
  public_advisories: 'the mirror of public advisories',
  signals: 'the mirror of KEV and EPSS',
  watchers: 'which organizations have findings to assess, and which mirrors they read',
  outboxes: 'which organizations have notifications to send',
}
