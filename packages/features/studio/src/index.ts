export { type OperationOutline, reviewDraft, simulate } from './drafts.ts'
export {
  forgetObservations,
  latestObservations,
  observeAction,
  observedAgents,
  recordObservation,
} from './observations.ts'
export { addGrants, draftFromTraffic, draftGrants } from './observed-drafts.ts'
export { advanceReplay, advanceShadow, shadowSource, startReplay, startShadow, stopShadow } from './replays.ts'
export { type Draft, draftForAction, listSuggestions } from './suggestions.ts'
export { activeVersion, getVersion, listVersions } from './versions.ts'
export { vocabulary, type Word } from './vocabulary.ts'
