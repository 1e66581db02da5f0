import type { ASTNode, Environment } from '@marcbachmann/cel-js'
import { running } from './meter.ts'
import { compileRegex, compileSteps, matchSteps } from './regex.ts'
import { boundName, pathOf, print, sizeOf } from './syntax.ts'
import { wallClock } from './zone.ts'

/** A turn of a loop may build an error, which costs this much more than a step. */
const STEPS_PER_TURN = 32
const STEPS_PER_ZONE = 100
const STEPS_PER_NEW_ZONE = 5000
const MAX_DURATION_LENGTH = 64

export class Unsupported extends Error {
  readonly offset: number
  constructor(message: string, node: ASTNode) {
    super(message)
    this.offset = node.start
  }
}

/** The functions that `lower` writes calls to. Users' expressions are checked without them. */
export function withLoweredFunctions(environment: Environment): Environment {
  const Timestamp = 'google.protobuf.Timestamp'
  return environment
    .registerFunction('_read(dyn): dyn', (value: unknown) => {
      running.meter.read(value)
      return value
    })
    .registerFunction('_loop(dyn, int): dyn', (items: object, bodySize: bigint) => {
      const turns = Array.isArray(items) ? items.length : items instanceof Map ? items.size : Object.keys(items).length
      running.meter.spend(turns * (STEPS_PER_TURN + Number(bodySize)))
      return items
    })
    .registerFunction('_matches(string, string): bool', (text: string, pattern: string) => {
      const regex = compileRegex(pattern)
      running.meter.spend(matchSteps(regex, text))
      return regex.test(text)
    })
    .registerFunction(`_wallClock(${Timestamp}, string): ${Timestamp}`, (time: Date, zone: string) => {
      running.meter.spend(STEPS_PER_ZONE)
      return wallClock(time, zone)
    })
    .registerFunction('_finite(dyn): dyn', (value: unknown) => {
      if (typeof value === 'number' && !Number.isFinite(value)) throw new RangeError('The result is not a number')
      return value
    })
    .registerFunction('_short(string): string', (text: string) => {
      if (text.length > MAX_DURATION_LENGTH) throw new RangeError('The duration is too long')
      return text
    })
}

function constantText(node: ASTNode | undefined, parent: ASTNode, what: string): string {
  if (node?.op === 'value' && typeof node.args === 'string') return node.args
  throw new Unsupported(`${what} must be written out as a string`, node ?? parent)
}

function checked<T>(node: ASTNode, what: string, attempt: () => T): T {
  try {
    return attempt()
  } catch (error) {
    throw new Unsupported(`${what}: ${(error as Error).message}`, node)
  }
}

/**
 * Rewrites an expression so that its work is bounded: reads and loops pay a meter, and `matches` goes to RE2.
 * The library lets none of its functions be replaced, so this is done on the source.
 */
export function lower(node: ASTNode, variables: ReadonlySet<string>): string {
  const inScope = (child: ASTNode): string => lower(child, variables)
  const root = pathOf(node)?.[0]
  if (root !== undefined) {
    // An optional must stay one for the type checker, so its root is paid for instead.
    if (variables.has(root) && /[.[]\?/.test(print(node))) return print(node, inScope)
    return variables.has(root) ? `_read(${print(node)})` : print(node)
  }
  if (node.op === 'value' && node.end - node.start > 64) return `_read${print(node)}`
  if (node.op === 'call' && node.args[0] === 'has') return print(node)
  // The library's parser of durations is cubic.
  if (node.op === 'call' && node.args[0] === 'duration') return `duration(_short(${node.args[1].map(inScope)}))`
  // NaN compares false with everything, which would slip past a deny rule.
  const mayBeNaN = ['+', '-', '*', '/', '%'].includes(node.op) || (node.op === 'call' && node.args[0] === 'double')
  if (mayBeNaN) return `_finite(${print(node, inScope)})`
  if (node.op !== 'rcall') return print(node, inScope)

  const [method, receiver, parameters] = node.args
  const [first, ...rest] = parameters
  const bound = boundName(node)
  if (bound !== undefined) {
    const inner = new Set([...variables, bound])
    const body = rest.map((child) => lower(child, inner)).join(', ')
    if (method === 'bind') return `cel.bind(${bound}, ${body})`
    return `_loop(${inScope(receiver)}, ${sizeOf(node)}).${method}(${bound}, ${body})`
  }
  if (!first) return print(node, inScope)
  if (method === 'matches') {
    const pattern = constantText(first, node, 'The pattern of matches()')
    running.meter.spend(compileSteps(pattern))
    checked(first, 'This is not an RE2 pattern', () => compileRegex(pattern))
    return `_matches(${inScope(receiver)}, ${print(first)})`
  }
  if (method.startsWith('get')) {
    const zone = constantText(first, node, 'A time zone')
    running.meter.spend(STEPS_PER_NEW_ZONE)
    checked(first, 'Use a time zone such as "Europe/Berlin"', () => wallClock(new Date(0), zone))
    return `_wallClock(${inScope(receiver)}, ${print(first)}).${method}()`
  }
  // With both sides chosen by the caller, these take the product of their lengths.
  if (method === 'join' || method === 'lastIndexOf') {
    const text = constantText(first, node, `The argument of ${method}()`)
    if (text.length > 32) throw new Unsupported(`The argument of ${method}() can have 32 characters`, first)
  }
  // Splitting makes a value of each character, so its result is paid for too.
  return method === 'split' ? `_read(${print(node, inScope)})` : print(node, inScope)
}
