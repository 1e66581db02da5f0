import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { packageRoot } from '../../apps/cli/bootstrap/workspace.js'
import { type Env, Instance, isOnCluster } from './instance.ts'

/** The shared instance's settings. The services that specs fake listen on loopback. */
export const SETTINGS: Env = { LEASEGATE_ALLOW_PRIVATE: '127.0.0.1' }

const RECORD = join(packageRoot, '.cache/e2e.json')

/** The instance that this checkout's specs share. A kept one outlives a run. */
export function sharedInstance(): { instance: Instance; kept: boolean } | undefined {
  if (!existsSync(RECORD)) return undefined
  const { folder, port, kept } = JSON.parse(readFileSync(RECORD, 'utf8'))
  return existsSync(folder) ? { instance: new Instance(folder, port), kept: kept && !isOnCluster } : undefined
}

export async function startSharedInstance(kept: boolean): Promise<Instance> {
  await sharedInstance()?.instance.remove()
  const instance = await Instance.create()
  mkdirSync(dirname(RECORD), { recursive: true })
  writeFileSync(RECORD, JSON.stringify({ folder: instance.folder, port: instance.port, kept }))
  await instance.start(SETTINGS)
  return instance
}
