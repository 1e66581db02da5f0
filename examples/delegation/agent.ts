// Authority only narrows. All three agents may deploy, but a task that may read one ticket cannot, however far it is
// handed on.  LEASEGATE_KEY=lg_admin_… npm run example:delegation
import { createGuard, DeniedError, RequestError } from '@leasegate/sdk'
import { agentKey } from '../setup.ts'

const grants = [{ operation: 'tickets.read' }, { operation: 'deploy.release' }]
const guard = createGuard({
  key: await agentKey('delegation', [
    { name: 'specialist', grants },
    { name: 'operations', grants, delegatesTo: ['specialist'] },
    { name: 'support', grants, delegatesTo: ['operations'] },
  ]),
  onApproval: ({ url }) => console.log(`waiting for a person. Approve or reject it at ${url}`),
})

const readTicket = guard.wrap('tickets.read', ({ ticket }: { ticket: string }) => {
  console.log(`done: read ticket ${ticket}`)
})
const deploy = guard.wrap('deploy.release', ({ environment, service }: { environment: string; service: string }) => {
  console.log(`done: released ${service} to ${environment}`)
})

const release = { environment: 'production', service: 'api' }
const oneTicket = [{ operation: 'tickets.read', resource: 'tickets/42' }]
const production = [{ operation: 'deploy.release', resource: 'production/api' }]

function showRefusal(error: unknown): void {
  if (!(error instanceof DeniedError || error instanceof RequestError)) throw error
  console.log(`denied (${error.code}): ${error.message}`)
}

await guard.task({ purpose: 'Look into ticket 42', grants: oneTicket, budget: { calls: 3 } }, (support) =>
  guard.task({ agent: 'operations' }, (operations) =>
    guard.task({ agent: 'specialist' }, async (specialist) => {
      await readTicket({ ticket: '42' })
      for (const [name, task] of Object.entries({ support, operations, specialist })) {
        console.log(`calls charged to ${name}: ${(await task.status()).usage.calls}`)
      }
      await deploy(release).catch(showRefusal)
      await guard.task({ grants: production }, () => deploy(release)).catch(showRefusal)
    }),
  ),
)

// Only the host, with the agent's key, can start a task that holds the grant. A person still has to agree.
await guard.task({ purpose: 'Release the fix', grants: production }, () => deploy(release)).catch(showRefusal)
