export * from './database.ts'
export * from './generated/client.ts'
export * from './global-tables.ts'
export * from './pool.ts'
