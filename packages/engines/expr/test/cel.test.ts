import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { createLanguage, Failure, Meter } from '../src/index.ts'

const language = createLanguage({ args: 'dyn', now: 'google.protobuf.Timestamp' })

function run(source, args = {}) {
  const expression = language.compile(source)
  if (!expression.ok) throw new Error(expression.message)
  return expression.evaluate({ args, now: new Date('2027-07-01T23:30:00Z') }, new Meter())
}

test.each([
  ['args.amount * 2', 500],
  ['2 * args.amount + 1', 501],
  ['args.amount % 100 == 50', true],
  ['args.amount / 100', 2.5],
  ['args.amount * 1.5 == 375', true],
  ['7 / 2', 3n],
  ['-(1 - 3) * (2 + 1)', 6n],
  ['args.amount in [100, 250]', true],
  ['size(args.items) < args.amount', true],
  ['args.items[1].id + "/" + args["name"]', 'b/Ada'],
  ['args.items.map(item, item.id).join(",")', 'a,b'],
  ['args.items.filter(i, i.id != "a").all(i, args.items.exists_one(j, j.id == i.id))', true],
  ['cel.bind(n, args.name, n + n)', 'AdaAda'],
  ['args.?cc.orValue([]) + [args.name]', ['Ada']],
  ['args.?missing.deeper.orValue("none")', 'none'],
  ['has(args.missing) && args.missing > 1', false],
  ['args.name.matches("(?i)^ADA$") && args.name.matches(r"\\w+")', true],
  ['{"a": 1}["a"] == 1 ? "x" : "y"', 'x'],
  ['args.name.split("d")[0]', 'A'],
  ['[now.getHours(), now.getHours("Asia/Kolkata"), now.getDayOfWeek("America/New_York")]', [23n, 5n, 4n]],
  ['now - timestamp("2027-07-01T00:00:00Z") > duration("23h")', true],
])('%s', (source, expected) => {
  expect(run(source, { amount: 250, name: 'Ada', items: [{ id: 'a' }, { id: 'b' }] })).toEqual(expected)
})

test('keys named constructor and __proto__ are ordinary, and inherited ones do not exist', () => {
  const args = JSON.parse('{"constructor": "x", "__proto__": {"admin": true}, "n": 2, "list": [{"constructor": 1}]}')
  expect(run('args.n * 2 == 4 && args.constructor.size() == 1 && args.list.all(i, i.constructor == 1)', args)).toBe(
    true,
  )
  expect(run('has(args.admin) || has(args.toString)', args)).toBe(false)
  expect(run('args.toString == "x"', {})).toBeInstanceOf(Failure)
})

test('a failure names its cause and never quotes a value', () => {
  expect(run('args.amount > 1').message).toBe('the field "amount" is missing')
  expect(run('args.a > 1', { a: 'hunter2' }).message).toMatch(/^a value has the wrong type \(.*string.*\)$/)
  expect(run('bool(args.a)', { a: 'hunter2' }).message).toBe('bool conversion error')
  expect(run('args[args.a]', { a: 'hunter2' }).message).toBe('no such key')
})

test.each([
  ['args.a / 0 > 1', 0],
  ['args.a / args.a > 1', 0],
  ['args.a * args.a - args.a * args.a > 1', 1e200],
  ['double(args.a) > 1', 'NaN'],
])('%s fails rather than compare what is not a number', (source, a) => {
  expect(run(source, { a })).toBeInstanceOf(Failure)
})

test('a pattern that would backtrack for ever is answered', () => {
  expect(run('args.text.matches("^(a+)+$")', { text: `${'a'.repeat(5000)}!` })).toBe(false)
})

const doubling = `[args.text]${'.map(s, s + s)'.repeat(30)}.size()`
test.each([
  'args.list.all(a, args.list.all(b, args.list.all(c, true)))',
  'args.list.all(a, a in args.list)',
  'args.list.all(a, !args.text.contains("b"))',
  doubling,
])('runaway work is stopped: %s', (source) => {
  const large = { list: Array.from({ length: 20_000 }, (_, index) => index), text: 'a'.repeat(100_000) }
  expect(run(source, large).message).toBe('it needs too much work for arguments of this size')
  if (source !== doubling) expect(run(source, { list: [1, 2, 3], text: 'a' })).toBe(true)
})

test('a long duration from the arguments is refused', () => {
  expect(run('duration(args.d) > duration("1s")', { d: '1'.repeat(100_000) })).toBeInstanceOf(Failure)
  expect(run('duration(args.d) > duration("1s")', { d: '1m' })).toBe(true)
})

test.each([
  ['args.a.matches(args.b)', /written out as a string/, 15],
  ['args.a.matches("(?=x)")', /not an RE2 pattern/, 15],
  ['now.getHours("Mars/Olympus") > 1', /time zone/, 13],
  ['1 + arg.a', /Unknown variable/, 4],
  ['_read(args)', /no matching overload/, 0],
  [`${'('.repeat(500)}1${')'.repeat(500)}`, /maxDepth/, expect.any(Number)],
  ['1+'.repeat(5000), /8192 characters/, 0],
])('refuses to compile %#', (source, message, offset) => {
  expect(language.compile(source)).toMatchObject({ ok: false, message: expect.stringMatching(message), offset })
})

test('reads leave out the variables of macros', () => {
  const { reads } = language.compile('args.list.all(args, args.x > 1) && has(args.a.b) && args["c"] == 1')
  expect(reads.map(({ path, optional }) => [path.join('.'), optional])).toEqual([
    ['args.list', false],
    ['args.a.b', true],
    ['args.c', false],
  ])
})

test('shortcuts agree with the interpreter', async () => {
  const literal = fc.constantFrom('1', '-2', '1.5', '"a"', '"ab"', 'true')
  const field = fc.constantFrom('args.a', 'args.b', 'args.a.b', 'args.a.length')
  const operator = fc.constantFrom('==', '!=', '<', '<=', '>', '>=')
  const comparison = fc.oneof(
    fc.tuple(field, operator, literal).map((parts) => parts.join(' ')),
    fc.tuple(literal, operator, field).map((parts) => parts.join(' ')),
    fc.tuple(field, literal, literal).map(([f, a, b]) => `${f} in [${a}, ${b}]`),
    fc.tuple(field, fc.constantFrom('startsWith', 'endsWith')).map(([f, method]) => `${f}.${method}("a")`),
  )
  const source = fc.oneof(
    fc.array(comparison, { minLength: 1, maxLength: 3 }).map((parts) => parts.join(' && ')),
    fc.array(fc.oneof(field, fc.constant('"/"')), { minLength: 1, maxLength: 3 }).map((parts) => parts.join(' + ')),
  )
  const value = fc.constantFrom(1, -2, 1.5, 'a', 'ab', '1', true, null, [1], { b: 1 }, { b: 'a' })
  const args = fc.record({ a: value, b: value }, { requiredKeys: [], noNullPrototype: true })
  const outcome = (result) => (result instanceof Failure ? 'failure' : result)
  await fc.assert(
    fc.property(source, args, (text, input) => {
      expect(outcome(run(text, input))).toEqual(outcome(run(`true ? (${text}) : dyn(0)`, input)))
    }),
    { seed: 7, numRuns: 3000 },
  )
})
