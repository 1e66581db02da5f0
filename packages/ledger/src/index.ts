export * from '@leasegate/authority/commands'
export * from './events.ts'
export * from './ledger.ts'
export { parseCredential } from './tools.ts'
