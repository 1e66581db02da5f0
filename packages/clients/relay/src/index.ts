export { relay } from './pipeline.ts'
export type * from './types.ts'
