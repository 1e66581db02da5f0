export * from './passkey.ts'
export * from './provider.ts'
