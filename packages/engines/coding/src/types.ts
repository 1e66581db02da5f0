/** `defer` is "no opinion": the host's own permission flow goes on. `allow` skips the host's prompt. */
export type Verdict = 'defer' | 'allow' | 'ask' | 'deny'

/** The engine's only view of the disk. A path that is missing or unreadable gives `undefined`. */
export interface Files {
  read(path: string): string | undefined
  list(folder: string): readonly string[] | undefined
  /** The path with every symbolic link resolved. */
  realPath(path: string): string | undefined
}

export interface Machine {
  cwd: string
  /** The folder that the agent was given to work in. */
  project: string
  home: string
  temp: string
  files: Files
}

/** A tool call with the host's spelling removed. */
export type ToolCall = { tool: string } & (
  | { kind: 'shell'; command: string; cwd?: string; leavesSandbox?: boolean }
  | { kind: 'powershell'; command: string }
  | { kind: 'read' | 'write' | 'delete'; paths: string[] }
  | { kind: 'patch'; patch: string }
  | { kind: 'search'; pattern: string; paths: string[]; globs: string[]; showsContent: boolean }
  | { kind: 'fetch'; text: string }
  | { kind: 'other'; input: Record<string, unknown> }
)

export interface Repository {
  root: string
  /** The `origin` remote as `host/owner/name`. */
  name?: string
  branch?: string
}

export interface Finding {
  rule: string
  verdict: Verdict
  reason: string
  /** What to do instead. */
  advice?: string
  /** The command or path that the rule matched. It may hold secrets: redact it before it is stored. */
  subject: string
  /** A person has paused the rule, so the verdict is `defer`. */
  paused: boolean
}

export interface Decision {
  verdict: Verdict
  /** Strictest first. */
  findings: Finding[]
  /** The programs that a shell command would start. */
  programs: string[]
}
