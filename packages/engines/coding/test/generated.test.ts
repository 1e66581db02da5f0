import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { fakeMachine, readCases } from '../scripts/cases.ts'
import { hosts, judge, quote, readEvent, toolCall, UnreadableEvent } from '../src/index.ts'

const verdict = (command) => judge(toolCall('Bash', { command }), fakeMachine()).verdict
const cases = readCases(new URL('fixtures/hook-cases.jsonl', import.meta.url)).filter(
  (each) => each.tool_name === 'Bash',
)
const commands = (wanted) => cases.filter((each) => each.expect === wanted).map((each) => each.tool_input.command)
const verdicts = ['defer', 'ask', 'deny']

test('any mixture of shell fragments gets a verdict', async () => {
  const syntax = [
    ...'\'"`$(){}[]<>|&;\\\n#*?~=!\0\x01',
    '$(',
    '${',
    '$((',
    '<<E\n',
    '\nE\n',
    '__proto__',
    'constructor',
    'for x in',
    'do',
    'done',
    'if',
    'then',
    'fi',
    'f()',
  ]
  const fragment = fc.oneof(
    fc.constantFrom(...syntax),
    fc.constantFrom(...cases.flatMap((each) => each.tool_input.command.split(' '))),
    fc.string({ unit: 'binary', maxLength: 4 }),
  )
  const command = fc
    .tuple(fc.array(fragment, { maxLength: 25 }), fc.constantFrom(' ', ''))
    .map(([parts, gap]) => parts.join(gap))
  await fc.assert(
    fc.property(command, (text) => verdicts.includes(verdict(text))),
    { seed: 6, numRuns: 4000 },
  )
})

const wrappers = [
  (code) => `bash -c ${quote(code)}`,
  (code) => `eval ${quote(code)}`,
  (code) => `(\n${code}\n)`,
  (code) => `true && {\n${code}\n}`,
  (code) => `if test -d x; then\n${code}\nfi`,
  (code) => `for i in 1 2; do\n${code}\ndone`,
  (code) => `echo "$(\n${code}\n)"`,
  (code) => `timeout 5 env A=1 sh -c ${quote(code)}`,
  (code) => `echo ${quote(code)} | bash`,
]
const wrapped = (wanted) =>
  fc
    .tuple(fc.constantFrom(...commands(wanted)), fc.array(fc.constantFrom(...wrappers), { maxLength: 3 }))
    .map(([code, layers]) => layers.reduce((inner, wrap) => wrap(inner), code))

test('wrapping a command never changes its verdict, and printing it is never stopped', async () => {
  for (const wanted of verdicts)
    await fc.assert(
      fc.property(wrapped(wanted), (code) => verdict(code) === wanted),
      { seed: 6, numRuns: 400 },
    )
  await fc.assert(
    fc.property(wrapped('deny'), (code) => verdict(`echo ${quote(code)}`) === 'defer'),
    { seed: 6, numRuns: 200 },
  )
})

test.each([
  ['deep substitutions', `${'$('.repeat(5000)}x${')'.repeat(5000)}`],
  ['deep groups', `${'{ '.repeat(20_000)}x${'; }'.repeat(20_000)}`],
  ['a doubling variable', `a=xx;${'a=$a$a;'.repeat(60)}`],
  ['nested loops', `${'for a in 1 2 3 4 5 6 7 8 9; do '.repeat(12)}x${'; done'.repeat(12)}`],
  ['multiplying braces', `rm -rf ${'{a,/}'.repeat(40)}`],
  ['endless wrappers', `${'env '.repeat(5000)}x`],
  ['an alias of itself', 'git -c alias.a=a a'],
  ['two million characters', 'x'.repeat(2_000_000)],
])('%s is too much to follow, so it asks', (_, command) => expect(verdict(command)).toBe('ask'))

test('a long ordinary command is still ordinary', () => {
  expect(verdict(`cat > a.txt <<'E'\n${'some text\n'.repeat(50_000)}E`)).toBe('defer')
  expect(verdict('echo a && '.repeat(2000).concat('true'))).toBe('defer')
})

test('any JSON is either a tool call or an unreadable event', async () => {
  const name = fc.constantFrom('Bash', 'Read', 'Grep', 'apply_patch', 'mcp__a__write', 'constructor')
  const input = fc.oneof(
    fc.jsonValue(),
    fc.dictionary(fc.constantFrom('command', 'path', 'glob', 'sql'), fc.jsonValue({ maxDepth: 1 })),
  )
  const event = fc.oneof(
    fc.jsonValue(),
    fc.record({ tool_name: name, tool_input: input, cwd: fc.jsonValue({ maxDepth: 0 }) }),
  )
  const property = fc.property(fc.constantFrom(...Object.keys(hosts)), event, (host, value) => {
    try {
      return verdicts.includes(judge(readEvent(host, JSON.stringify(value)).call, fakeMachine()).verdict)
    } catch (error) {
      return error instanceof UnreadableEvent
    }
  })
  await fc.assert(property, { seed: 6, numRuns: 1500 })
})
