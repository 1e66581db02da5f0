import { rmSync } from 'node:fs'
import { join } from 'node:path'
import type { CodingRules } from '@leasegate/coding'
import { readIfPresent, replaceFile } from './disk.ts'

export interface Enrolment {
  url: string
  key: string
  machine: string
  org: string
  member: string
  /** The organization's public keys, by key id. */
  publicKeys: Record<string, string>
  /** The last signed rules that those keys were found to verify. */
  verified?: string
}

export interface Pause {
  /** A rule id, or `*`. */
  rule: string
  until: number
  /** The action in which a person approved it. */
  action?: string
}

interface StateFiles {
  machine: Enrolment
  /** The team's rules as the server signed them. */
  rules: { token: string }
  sync: { at: number; problem?: string; revoked?: boolean }
  /** How much of the log the server has. */
  spool: { day: string; offset: number }
  pauses: Pause[]
  /** Rule files by path, so that YAML is parsed only when one changes. */
  parsed: Record<string, { source: string; rules: CodingRules }>
}

/** The guard's own files, which the rule `guard.tamper` protects. No setting moves them, so none can hide them. */
export class State {
  readonly home: string
  readonly folder: string
  readonly ruleFile: string

  constructor(home: string) {
    this.home = home
    this.folder = join(home, '.leasegate', 'coding')
    this.ruleFile = `${this.folder}.yaml`
  }

  path(name: keyof StateFiles): string {
    return join(this.folder, `${name}.json`)
  }

  read<Name extends keyof StateFiles>(name: Name): StateFiles[Name] | undefined {
    const text = readIfPresent(this.path(name))
    try {
      return text === undefined ? undefined : JSON.parse(text)
    } catch {
      // Without its enrolment the machine would fall back to looser rules. Every other file can be made again.
      if (name === 'machine')
        throw new Error(`${this.path(name)} is damaged. Delete it and run \`leasegate login\` again`)
      return undefined
    }
  }

  write<Name extends keyof StateFiles>(name: Name, value: StateFiles[Name]): void {
    replaceFile(this.path(name), JSON.stringify(value))
  }

  remove(...names: (keyof StateFiles)[]): void {
    for (const name of names) rmSync(this.path(name), { force: true })
  }
}
