export { inspectorOf, type PayloadInspection } from './inspector.ts'
export { relay } from './pipeline.ts'
export type * from './types.ts'
