import { compilePolicy } from '../src/index.ts'

export function policyOf(yaml) {
  const result = compilePolicy(yaml)
  if (!result.ok) throw new Error(JSON.stringify(result.errors))
  return result.policy
}

export const agent = (name, trust = 'standard') => ({ name, trust, labels: {} })

export const facts = (operation, args = {}, more = {}) => ({
  operation,
  resource: undefined,
  args,
  chain: [agent('bot')],
  task: { actor: 'bot', labels: {}, depth: 0, marks: [] },
  nowMs: 0,
  ...more,
})
