import type { HostName } from '@leasegate/coding'

/** How long a host waits for the hook, and how long the hook waits for a person: always less. */
const TIMEOUT_SECONDS = 600
export const WAIT_SECONDS = 570

export interface Wiring {
  /** Relative to the home folder, and to the project. */
  user: string
  project: string
  managed: { linux: string; darwin?: string }
  /** The variable that moves the host's folder out of the home folder. */
  folderVariable?: string
  /** The variable that the host takes for the home folder. */
  homeVariable?: string
  events: string[]
  /** Members that the file needs besides `hooks`. */
  required?: Record<string, unknown>
  entry(command: string): object
  /** A tool call as this host would send it, for `doctor`. */
  sample(command: string): object
  /** What the user must still do or know. */
  note?: string
}

const failClosed = (command: string): object => ({
  matcher: '*',
  hooks: [{ type: 'command', command, timeout: TIMEOUT_SECONDS, onFailure: 'block' }],
})
const bash = (command: string): object => ({
  hook_event_name: 'PreToolUse',
  tool_name: 'Bash',
  tool_input: { command },
})
const SUPPORT = '/Library/Application Support'

export const wirings: Record<HostName, Wiring> = {
  'claude-code': {
    user: '.claude/settings.json',
    project: '.claude/settings.json',
    managed: { linux: '/etc/claude-code/managed-settings.json', darwin: `${SUPPORT}/ClaudeCode/managed-settings.json` },
    folderVariable: 'CLAUDE_CONFIG_DIR',
    events: ['PreToolUse'],
    entry: failClosed,
    sample: bash,
  },
  codex: {
    user: '.codex/hooks.json',
    project: '.codex/hooks.json',
    managed: { linux: '/etc/codex/requirements.toml' },
    folderVariable: 'CODEX_HOME',
    events: ['PreToolUse'],
    entry: failClosed,
    sample: bash,
    note: 'Codex runs a new hook only after you approve it: type /hooks in Codex.',
  },
  gemini: {
    user: '.gemini/settings.json',
    project: '.gemini/settings.json',
    managed: { linux: '/etc/gemini-cli/settings.json', darwin: `${SUPPORT}/GeminiCli/settings.json` },
    homeVariable: 'GEMINI_CLI_HOME',
    events: ['BeforeTool'],
    entry: (command) => ({
      matcher: '*',
      hooks: [{ name: 'leasegate', type: 'command', command, timeout: TIMEOUT_SECONDS * 1000 }],
    }),
    sample: (command) => ({ hook_event_name: 'BeforeTool', tool_name: 'run_shell_command', tool_input: { command } }),
  },
  cursor: {
    user: '.cursor/hooks.json',
    project: '.cursor/hooks.json',
    managed: { linux: '/etc/cursor/hooks.json', darwin: `${SUPPORT}/Cursor/hooks.json` },
    events: ['preToolUse', 'beforeShellExecution', 'beforeMCPExecution', 'beforeReadFile'],
    required: { version: 1 },
    entry: (command) => ({ command, timeout: TIMEOUT_SECONDS, failClosed: true }),
    sample: (command) => ({ hook_event_name: 'beforeShellExecution', command }),
  },
  copilot: {
    user: '.copilot/hooks/leasegate.json',
    project: '.github/hooks/leasegate.json',
    managed: { linux: '/etc/github-copilot/policy.d/leasegate.json' },
    folderVariable: 'COPILOT_HOME',
    events: ['preToolUse'],
    required: { version: 1 },
    entry: (command) => ({ type: 'command', bash: command, timeoutSec: TIMEOUT_SECONDS }),
    sample: (command) => ({ toolName: 'bash', toolArgs: { command } }),
  },
}

/** Codex takes managed hooks only from TOML. The markers let the block be replaced without parsing the rest. */
export const tomlBlock = (command: string): string => `# leasegate: begin
[[hooks.PreToolUse]]
matcher = "*"
[[hooks.PreToolUse.hooks]]
type = "command"
command = ${JSON.stringify(command)}
timeout = ${TIMEOUT_SECONDS}
onFailure = "block"
# leasegate: end
`
