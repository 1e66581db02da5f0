import type { ActionRequest } from '../types.ts'

/** The action that the receiver is about to perform, built from what it will really use. */
export type ReceivedAction = Pick<ActionRequest, 'operation' | 'resource' | 'resourceVersion' | 'args'>

export interface VerifiedLease {
  actionId: string
}

export interface Verifier {
  /** Succeeds once for each lease. Throws `LeaseRejectedError`, or `UnreachableError` when it cannot tell. */
  verify(token: string, action: ReceivedAction): Promise<VerifiedLease>
}
