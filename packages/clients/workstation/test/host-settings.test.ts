import { expect, test } from 'vitest'
import { HostSettings } from '../src/host-settings.ts'
import { wirings } from '../src/wiring.ts'

const command = "node '/home/dev/.leasegate/coding/bin/hook.cjs' claude-code --wait 570 || exit 2"
const claude = wirings['claude-code']
const theirs = { matcher: 'Bash', hooks: [{ type: 'command', command: './audit.sh' }] }

test.each(Object.entries(wirings))(
  '%s: installing twice is installing once, and uninstalling gives the file back',
  (_, wiring) => {
    const original = { version: 1, model: 'x', hooks: { [wiring.events[0]]: [theirs], Stop: [] } }
    const text = `${JSON.stringify(original, null, 2)}\n`
    const settings = new HostSettings('settings.json', text)
    settings.add(wiring, command)
    const once = settings.content
    settings.add(wiring, command)
    expect(settings.content).toBe(once)
    expect(JSON.parse(once).hooks[wiring.events[0]]).toEqual([theirs, wiring.entry(command)])
    expect(settings.installed(wiring)).toEqual({ command, missing: [] })
    settings.remove(wiring)
    expect(settings.content).toBe(text)
  },
)

test('comments, tabs, CRLF, a byte-order mark and large numbers survive', () => {
  const text = '\uFEFF{\r\n\t// mine\r\n\t"id": 12345678901234567890 // too\r\n}\r\n'
  const settings = new HostSettings('settings.json', text)
  settings.add(claude, command)
  expect(settings.content).toMatch(/^\uFEFF\{\r\n\t\/\/ mine\r\n\t"id": 12345678901234567890,/)
  expect(settings.content).not.toMatch(/[^\r]\n/)
  settings.remove(claude)
  expect(settings.content).toBe(text)
})

test('a handler that the user put beside ours stays', () => {
  const shared = { matcher: '*', hooks: [{ type: 'command', command }, ...theirs.hooks] }
  const settings = new HostSettings('settings.json', JSON.stringify({ hooks: { PreToolUse: [shared] } }))
  settings.remove(claude)
  expect(JSON.parse(settings.content).hooks.PreToolUse).toEqual([{ matcher: '*', hooks: theirs.hooks }])
})

test.each([
  ['{\n"a": }', 'settings.json:2: not valid JSON'],
  ['[]', 'must hold a JSON object'],
  ['{"hooks": {"PreToolUse": {}}}', 'must be an array'],
  ['{"hooks": {}, "hooks": {}}', 'appears twice'],
])('%j is refused with its cause', (text, message) => {
  expect(() => new HostSettings('settings.json', text).add(claude, command)).toThrow(message)
})

test("Codex's managed TOML gets a block, and loses only that", () => {
  const settings = new HostSettings('requirements.toml', '[features]\nhooks = true\n')
  settings.add(wirings.codex, command)
  expect(settings.installed(wirings.codex)?.command).toBe(command)
  settings.remove(wirings.codex)
  expect(settings.content).toBe('[features]\nhooks = true\n')
})

test('a file that is only for hooks keeps its `hooks` member', () => {
  const settings = new HostSettings('hooks.json', undefined)
  settings.add(wirings.cursor, command)
  settings.remove(wirings.cursor)
  expect(JSON.parse(settings.content)).toEqual({ version: 1, hooks: {} })
})
