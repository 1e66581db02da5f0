import type { ActionSummary } from '@leasegate/contract/activity'
import { Untrusted } from '@/ui'

/** What a list's row and an action's page both know. */
export type ActionFacts = Omit<ActionSummary, 'firstDecision'>

export const isOpen = ({ state }: ActionFacts): boolean => state === 'pending' || state === 'approved'

function verb(action: ActionFacts): string {
  if (isOpen(action)) return 'wants to run'
  if (action.state === 'leased') return 'is running'
  return action.state === 'succeeded' ? 'ran' : action.leasedAt ? 'leased' : 'asked to run'
}

/** "support-bot wants to run payments.refund on orders/7" */
export function ActionSentence({ action }: { action: ActionFacts }) {
  return (
    <>
      {action.agent} <span className="font-normal text-muted">{verb(action)}</span> <Effect action={action} />
    </>
  )
}

export function Effect({ action }: { action: Pick<ActionFacts, 'operation' | 'resource'> }) {
  return (
    <>
      <span className="wrap-anywhere">{action.operation}</span>
      {action.resource !== undefined && (
        <>
          {' '}
          <span className="font-normal text-muted">on</span> <Untrusted text={action.resource} />
        </>
      )}
    </>
  )
}
