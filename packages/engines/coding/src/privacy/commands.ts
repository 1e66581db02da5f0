import { type Command, forEachChild, type HereDocBody, parse, type SyntaxNode, type Word } from 'unbash'
import { basename } from '../paths.ts'
import type { Language } from '../programs/code.ts'
import { quote } from '../text.ts'
import { credentialsIn, lineOf, takesCredential } from './credentials.ts'
import { withoutLiterals } from './scripts.ts'
import { isName, leftOut, type Span, without } from './spans.ts'

const MAX_NESTING = 4

/** A script as it may be shown. */
type Show = (script: string, nesting: number) => string

const showShell: Show = (script, nesting) =>
  nesting < MAX_NESTING ? withoutPrivateText(script, nesting + 1) : leftOut(script.length)
const showCode =
  (language: Language): Show =>
  (script, nesting) =>
    withoutLiterals(script, language, (command) => showShell(command, nesting))
const showSql: Show = (script) =>
  script
    .replace(/'(?:[^']|'')*'/g, (text) => (isName(text.slice(1, -1)) ? text : `'${leftOut(text.length - 2)}'`))
    .replace(/\b(password|identified by) +'[^']+'/gi, "$1 '[left out]'")
const showManifest: Show = (script) => (/kind"?: *"?(Secret|ConfigMap)/.test(script) ? leftOut(script.length) : script)

/**
 * The programs that act on their input, with the option that gives them a script instead. An approver must see what
 * these will do. Any other program's input is data.
 */
const runners: [program: RegExp, show: Show, option?: RegExp][] = [
  [/^(python|pypy)[\d.]*$/, showCode('python'), /^-\w*c$/],
  [/^(node|nodejs|tsx|ts-node|bun|deno)$/, showCode('javascript'), /^(-[ep]+|--eval|--print|eval)$/],
  [/^ruby$/, showCode('ruby'), /^-\w*e$/],
  [/^perl$/, showCode('perl'), /^-\w*[eE]$/],
  [/^php$/, showCode('php'), /^-r$/],
  [
    /^(psql|pgcli|usql|mysql|mycli|mariadb|turso|dbshell|sqlite3?|duckdb|cockroach|clickhouse(-client)?|sqlcmd|cqlsh|mongo(sh)?|(redis|valkey)-cli)$/,
    showSql,
  ],
  [/^((ba|z|da|k)?sh|eval|su)$/, showShell, /^(-\w*c|eval)$/],
  [/^ssh$/, showShell, /^/],
  [/^(kubectl|oc)$/, showManifest],
  [/^(xargs|parallel|read|at|batch|crontab|source)$/, showShell],
]

/** Any word counts, so that `sudo`, `docker exec` and their like are seen through. */
const starts = (node: SyntaxNode, program: RegExp): node is Command =>
  node.type === 'Command' && [node.name, ...node.args].some((word) => program.test(basename(word?.text ?? '')))

const keepsInput = (node: Command): boolean =>
  [node.name, ...node.args.slice(0, 3)].some((word) => /^(cat|tee|patch|apply_patch)$/.test(word?.text ?? ''))

/** How to show this command's input, if it acts on it. */
function runnerOf(node: SyntaxNode): Show | undefined {
  if (node.type !== 'Command' || keepsInput(node)) return undefined
  if (takesCredential(node) && !starts(node, /^(ba|z|da|k)?sh$/)) return undefined
  const [, show, option] = runners.find(([program]) => starts(node, program)) ?? []
  // With a script of its own, as in `sh -c 'cat > FILE'` or `ssh HOST 'cat > FILE'`, the input is that script's data.
  const script = scriptsOf(node, option)[0]
  return !script || (show === showShell && /\b(ba|z|da|k)?sh\b/.test(script.value)) ? show : undefined
}

const scriptsOf = (node: Command, option: RegExp | undefined): Word[] =>
  node.args.filter(
    (word, index): word is Word =>
      word.type === 'Word' &&
      /^\$?['"]/.test(word.text) &&
      option?.test((node.args[index - 1] ?? node.name)?.text ?? '') === true,
  )

/** Text that is left out, or shown as a script. What it substitutes runs, so that is always shown. */
function conceal(text: Word | HereDocBody, show: Show | undefined, nesting: number): Span[] {
  const { pos, end } = text
  const source = text.type === 'Word' ? text.value : text.text
  const visible = show?.(source, nesting)
  if (visible === source) return []
  const runs: string[] = []
  const visit = (node: SyntaxNode): void => {
    if (node.type === 'CommandExpansion' || node.type === 'ProcessSubstitution')
      runs.push(showShell(node.text, nesting))
    else forEachChild(node, visit)
  }
  visit(text)
  const rest = visible === undefined ? leftOut(end - pos) : text.type === 'Word' ? quote(visible) : visible
  return [{ pos, end, shown: [rest, ...runs.filter((run) => !rest.includes(run))].join(' ') }]
}

/** What a command, or a group of them, is given or prints as it stands: here-documents, and what `echo` is told. */
function textsOf(node: SyntaxNode, isPrinted: boolean): (Word | HereDocBody)[] {
  if (node.type === 'BraceGroup' || node.type === 'Subshell')
    return isPrinted ? node.body.commands.flatMap(({ command }) => textsOf(command, true)) : []
  if (node.type !== 'Command' && node.type !== 'Redirected') return []
  const given = node.redirects.flatMap((each): (Word | HereDocBody)[] =>
    each.type === 'HereDoc' ? [each.body] : each.type === 'HereString' && each.target ? [each.target] : [],
  )
  if (!isPrinted) return given
  if (node.type === 'Redirected') return [...given, ...textsOf(node.command, true)]
  return /^(echo|printf)$/.test(node.name?.value ?? '') ? node.args.filter((word) => word.type === 'Word') : given
}

/** A `sed` or `perl` expression that puts in new text, and does not run it. */
const isEdit = (text: string): boolean =>
  /^([\d,$]*|\/[^/]*\/) ?([sy][^\w\s.-]|[aic][\\ ])/.test(text) && !/\W[gi]{0,2}e[gi]{0,2}$/.test(text)
const carriesText = /^(--(body|notes|data(-raw|-binary)?|json)|-d)$/

/** The new text in `sed -i 's/OLD/NEW/'`, and the prose of a pull request or a release. */
function editsIn(node: Command): Word[] {
  const edits = starts(node, /^(g?sed|perl)$/) && / -\w{0,4}i| --in-place/.test(lineOf(node))
  return node.args.filter(
    (word, index): word is Word =>
      word.type === 'Word' &&
      ((edits && isEdit(word.value)) ||
        (carriesText.test(node.args[index - 1]?.text ?? '') && word.value.includes('\n'))),
  )
}

/** The command without the text that it writes to files, and without the passwords that it hands to programs. */
export function withoutPrivateText(command: string, nesting = 0): string {
  const spans: Span[] = []
  const settled = new Set<SyntaxNode>()
  const hide = (texts: (Word | HereDocBody)[], show?: Show): void => {
    for (const text of texts.filter((each) => !settled.has(each))) {
      settled.add(text)
      spans.push(...conceal(text, show, nesting))
    }
  }
  const visit = (node: SyntaxNode): void => {
    if (node.type === 'Pipeline' && node.commands[0]) {
      const readers = node.commands.slice(1)
      hide(textsOf(node.commands[0], true), readers.map(runnerOf).find(Boolean))
    }
    if (node.type === 'Command' || node.type === 'Redirected') {
      const toFile = node.redirects.some(
        (each) =>
          each.type === 'Redirect' && /^(>[>|]?|&>>?)$/.test(each.operator) && !/^2/.test(command.slice(each.pos)),
      )
      hide(textsOf(node, false), runnerOf(node))
      if (toFile) hide(textsOf(node, true))
    }
    if (node.type === 'Command') {
      hide(editsIn(node))
      const [, show, option] = runners.find(([program]) => starts(node, program)) ?? []
      hide(scriptsOf(node, option), show)
      if (!starts(node, /^((ba|z|da|k)?sh|eval)$/)) spans.push(...credentialsIn(node))
    }
    if (node.type === 'Assignment' && node.value?.type === 'Word' && node.value.value.includes('\n')) hide([node.value])
    forEachChild(node, visit)
  }
  visit(parse(command))
  return without(command, spans)
}
