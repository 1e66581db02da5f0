export {
  assess,
  type Context,
  type Evidence,
  type Finding,
  type NextStep,
  type StaleFinding,
  staleFinding,
} from './assess.ts'
export { type Component, componentIdentity, componentKey, fromPurl, toPurl } from './component.ts'
export {
  compareVersions,
  type Ecosystem,
  ecosystemNames,
  keysFor,
  normaliseName,
  packageKey,
  parseEcosystem,
} from './ecosystems.ts'
export { parseEpss, parseKev } from './exploitation.ts'
export { declare, isoDate } from './inventory/declared.ts'
export type { SystemFacts, Unmatched } from './inventory/entry.ts'
export {
  collect,
  type Inventory,
  type InventoryResult,
  isInventoryFile,
  maxInventoryBytes,
  readInventory,
} from './inventory/read.ts'
export { Matcher, mostPressingFirst } from './matcher.ts'
export { toOpenVex, type VexDocument } from './openvex.ts'
export { type Advisory, type Affected, advisoryKeys, type ParsedAdvisory, parseAdvisory, soleEcosystem } from './osv.ts'
export {
  type Applicability,
  applicabilities,
  type Criticality,
  criticalities,
  type Exposure,
  exposures,
  type Priority,
  priorities,
} from './priority.ts'
export { isAdvisoryFile, type ReadRecord, readAdvisories } from './records.ts'
export { cvssScore, type Severity, severities } from './severity.ts'
export { decodeText } from './text.ts'
export type { ByteSource } from './zip.ts'
