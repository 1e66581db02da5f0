/** The states that an action which was asked about reaches only by approval. */
export const approvedStates = ['approved', 'leased', 'succeeded', 'failed', 'unreported', 'unknown']

/** The denials that a rule can lift. */
export const coverableCodes = ['POLICY_DENIED', 'OPERATION_UNKNOWN']

export const isCoverable = ({ state, code }: { state: string; code?: string | null }, wasAsked: boolean): boolean =>
  wasAsked ? approvedStates.includes(state) : coverableCodes.includes(code ?? '')
