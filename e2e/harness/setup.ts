import { prepare } from '../../apps/cli/bootstrap/workspace.js'
import { sharedInstance, startSharedInstance } from './shared.ts'

export default async function setup(): Promise<(() => Promise<void>) | undefined> {
  await prepare('cli')
  const shared = sharedInstance()
  if (shared?.kept && shared.instance.launcher()) {
    console.log(`Using the instance kept at ${shared.instance.url}. "pnpm e2e:up" rebuilds it.`)
    return undefined
  }
  await prepare('all')
  const instance = await startSharedInstance(false)
  return () => instance.remove()
}
