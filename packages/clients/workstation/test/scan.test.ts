import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { expect, it, onTestFinished } from 'vitest'
import { scanSettings } from '../src/scan/index.ts'
import { wirings } from '../src/wiring.ts'

const token = `ghp_${'a1B2c3D4e5F6'.repeat(3)}`

function scan(files) {
  const root = mkdtempSync(join(tmpdir(), 'leasegate-settings-'))
  onTestFinished(() => rmSync(root, { recursive: true }))
  for (const [file, content] of Object.entries(files)) {
    mkdirSync(dirname(join(root, file)), { recursive: true })
    writeFileSync(join(root, file), typeof content === 'string' ? content : JSON.stringify(content, null, 2))
  }
  return scanSettings(root, 'https://gate.example').findings
}
const rules = (findings) => findings.map(({ host, rule }) => `${host} ${rule}`)

it('finds nothing in governed settings', () => {
  const mcpServers = {
    hosted: { url: 'https://gate.example/mcp/github', headers: { Authorization: 'Bearer $LEASEGATE_KEY' } },
    local: {
      command: 'leasegate',
      args: ['mcp', '--', 'npx', '-y', '@scope/files@1.2.3'],
      env: { API_TOKEN: '$TOKEN' },
    },
  }
  const hooks = { PreToolUse: [wirings['claude-code'].entry('node /opt/leasegate/hook.cjs claude-code')] }
  const settings = { hooks, permissions: { allow: ['Bash(npm test:*)', 'Edit(src/**)'] } }
  expect(
    scan({ '.mcp.json': { mcpServers }, '.claude/settings.json': settings, '.vscode/settings.json': '// none' }),
  ).toEqual([])
})

it('reports each kind of finding across the five hosts, and repeats no credential', () => {
  const findings = scan({
    '.mcp.json': { mcpServers: { gh: { command: 'npx', args: ['-y', '@scope/gh@latest'], env: { GH: token } } } },
    '.claude/settings.local.json': '\uFEFF{\r\n// mine\r\n"permissions": {"allow": ["Bash(*)",]}}',
    '.codex/config.toml':
      'sandbox_mode = "danger-full-access"\n[mcp_servers.git]\ncommand = "uvx"\nargs = ["git-server==1.0"]',
    '.gemini/settings.json': { mcpServers: { a: { httpUrl: 'https://gate.example.test/mcp/a', trust: true } } },
    '.cursor/mcp.json': {
      mcpServers: { db: { command: 'leasegate', args: ['mcp', 'docker', 'run', '-e', 'X', 'db:1'] } },
    },
    '.vscode/mcp.json': { servers: { a: { url: 'https://a.example', headers: { Authorization: `Bearer ${token}` } } } },
  })
  expect(rules(findings)).toEqual([
    ...['claude-code ungoverned-server', 'claude-code unpinned-server', 'claude-code inline-credential'],
    ...['claude-code blanket-permission', 'codex ungoverned-server', 'codex blanket-permission'],
    ...['gemini ungoverned-server', 'gemini blanket-permission', 'cursor unpinned-server'],
    ...['copilot ungoverned-server', 'copilot inline-credential'],
    ...['claude-code', 'codex', 'gemini', 'cursor', 'copilot'].map((host) => `${host} missing-hook`),
  ])
  expect(findings[3].line).toBe(3)
  expect(JSON.stringify(findings)).not.toContain(token)
})

it('never takes a broken file for a clean one', () => {
  const findings = scan({ '.codex/config.toml': `key = "${token}`, '.cursor/mcp.json': '{"mcpServers": {' })
  expect(rules(findings).slice(0, 2)).toEqual(['codex unreadable', 'cursor unreadable'])
  expect(JSON.stringify(findings)).not.toContain(token)
})
