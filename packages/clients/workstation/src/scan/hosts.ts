import type { HostName } from '@leasegate/coding'

/** A setting that is a blanket permission when its value, or an item of it, fits. Dots in `path` are part of a key. */
type Blanket = readonly [path: readonly string[], fits: RegExp]

export interface SettingsFile {
  readonly host: HostName
  readonly file: string
  /** The key of its table of MCP servers. */
  readonly servers?: string
  readonly blankets?: readonly Blanket[]
  /** Whether the host may be unused although the file is there. */
  readonly shared?: boolean
}

const YES = /^true$/
const claude: readonly Blanket[] = [
  [
    ['permissions', 'allow'],
    /^(?:\*|mcp__\*|(?:Bash|PowerShell|Edit|Write|WebFetch)(?:\((?:domain)?:?\/*\*+\))?|Bash\((?:sudo|bash|sh)[ :]?\*\))$/,
  ],
  [['permissions', 'defaultMode'], /^bypassPermissions$/],
  [['enableAllProjectMcpServers'], YES],
]

export const settingsFiles: readonly SettingsFile[] = [
  { host: 'claude-code', file: '.mcp.json', servers: 'mcpServers' },
  { host: 'claude-code', file: '.claude/settings.json', blankets: claude },
  { host: 'claude-code', file: '.claude/settings.local.json', blankets: claude },
  {
    host: 'codex',
    file: '.codex/config.toml',
    servers: 'mcp_servers',
    blankets: [
      [['approval_policy'], /^never$/],
      [['sandbox_mode'], /^danger-full-access$/],
    ],
  },
  {
    host: 'gemini',
    file: '.gemini/settings.json',
    servers: 'mcpServers',
    blankets: [[['tools', 'allowed'], /^(?:\*|run_shell_command|ShellTool|write_file)$/]],
  },
  { host: 'cursor', file: '.cursor/mcp.json', servers: 'mcpServers' },
  {
    host: 'cursor',
    file: '.cursor/cli.json',
    blankets: [[['permissions', 'allow'], /^(?:Shell|Write|WebFetch|Mcp)\([*/:, ]+\)$/]],
  },
  {
    host: 'cursor',
    file: '.cursor/permissions.json',
    blankets: [
      [['mcpAllowlist'], /^\*(?::\*)?$/],
      [['terminalAllowlist'], /^(?:\*|sudo|bash|sh)$/],
    ],
  },
  { host: 'copilot', file: '.github/mcp.json', servers: 'mcpServers' },
  { host: 'copilot', file: '.vscode/mcp.json', servers: 'servers' },
  {
    host: 'copilot',
    file: '.vscode/settings.json',
    shared: true,
    blankets: [
      [['chat.tools.global.autoApprove'], YES],
      [['chat.tools.autoApprove'], YES],
      [['chat.tools.terminal.autoApprove', '/.*/'], YES],
    ],
  },
]
