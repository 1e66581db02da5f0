export { type FoundCredential, findCredential } from './find.ts'
export { REDACTED, type Redaction, redact, redactText, visibleDepth } from './redact.ts'
