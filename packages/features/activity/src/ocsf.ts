import type { ExportedAction } from '@leasegate/contract/activity'

type Control = { action_id: number; disposition_id: number; disposition: string; severity_id: number }

const controls = {
  allowed: { action_id: 1, disposition_id: 1, disposition: 'Allowed', severity_id: 1 },
  approved: { action_id: 1, disposition_id: 8, disposition: 'Approved', severity_id: 1 },
  delayed: { action_id: 0, disposition_id: 14, disposition: 'Delayed', severity_id: 1 },
  blocked: { action_id: 2, disposition_id: 2, disposition: 'Blocked', severity_id: 2 },
  rejected: { action_id: 2, disposition_id: 25, disposition: 'Rejected', severity_id: 2 },
} satisfies Record<string, Control>

function controlOf({ state, leasedAt, approvals }: ExportedAction): Control {
  if (leasedAt) return approvals.length > 0 ? controls.approved : controls.allowed
  if (state === 'pending' || state === 'approved') return controls.delayed
  return state === 'rejected' ? controls.rejected : controls.blocked
}

/** An outcome that nobody knows yet is OCSF's 0, Unknown. */
function statusOf({ state, leasedAt }: ExportedAction): number {
  if (state === 'succeeded') return 1
  return state === 'failed' || (!leasedAt && state !== 'pending' && state !== 'approved') ? 2 : 0
}

/** The action as an OCSF 1.8.0 API Activity event with the `security_control` profile. */
export function toOcsf(action: ExportedAction, orgId: string): Record<string, unknown> {
  // The ledger knows a write from a read, but not creating from updating or deleting.
  const [activityId, activityName] = action.write ? [99, 'Write'] : [2, 'Read']
  const { id, agent, operation, resource, rule, args, state, digest, cost, charged, approvals, reason } = action
  return {
    category_uid: 6,
    class_uid: 6003,
    activity_id: activityId,
    activity_name: activityName,
    type_uid: 600_300 + activityId,
    time: Date.parse(action.createdAt),
    ...controlOf(action),
    status_id: statusOf(action),
    status_code: action.code,
    message: action.message,
    metadata: {
      version: '1.8.0',
      profiles: ['security_control'],
      product: { name: 'Leasegate', vendor_name: 'Leasegate' },
      uid: id,
      tenant_uid: orgId,
    },
    actor: { user: { name: agent }, session: { uid: action.task } },
    src_endpoint: { name: agent, svc_name: agent },
    api: { operation, request: { uid: id, data: args } },
    resources: resource === undefined ? undefined : [{ uid: resource, version: action.resourceVersion }],
    policy: rule === undefined ? undefined : { name: rule, version: action.policyVersion?.toString() },
    unmapped: { state, digest, cost, charged, approvals, reason },
  }
}
