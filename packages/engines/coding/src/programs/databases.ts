import { read } from '../access.ts'
import { type Place, report } from '../inspection.ts'
import { contentOf } from '../paths.ts'
import { DOWNLOAD, UNKNOWN } from '../text.ts'
import { type Call, options, type Program, type Programs } from './call.ts'
import { splitCode } from './code.ts'
import { followChild } from './shells.ts'
import { start } from './start.ts'

/** Strings, quoted names and comments. MySQL runs what is inside a comment that opens with `!`, so that is not one. */
const inertSql = /'[^']*(?:'|$)|"[^"]*(?:"|$)|`[^`]*(?:`|$)|--[^\n]*|\/\*(?!!)[\s\S]*?(?:\*\/|$)/g

export function judgeSql(place: Place, sql: string): void {
  place.inspection.spend(sql.length / 200)
  const dynamic = /\bexec(ute)?\b/i.test(sql)
  const bare = sql.replace(inertSql, (text) =>
    /^[-/]/.test(text) ? ' ' : dynamic && text.startsWith("'") ? `;${text.slice(1, -1)};` : ' x ',
  )
  for (const part of bare.split(/;|\$\w{0,30}\$|\b(?:begin|then|loop|go)\b|\/\*!\d*|^[\\.].*$/im)) {
    const statement = part.trim().replace(/\s+/g, ' ').toLowerCase()
    if (/^(drop (database|schema|table|keyspace|owned|tablespace)\b|truncate (?!\())/.test(statement))
      report(place, 'database.destroy')
    else if (
      /^(delete from|update) /.test(statement) &&
      !/\b(where|limit|using|join)\b(?! (true|1 ?= ?1)$)/.test(statement)
    )
      report(place, 'database.reset')
    else if (/^alter table .{1,200} drop column/.test(statement)) report(place, 'database.reset')
  }
}

/** What a client reads from files and its input. A migration on disk often drops what it then creates, so it only asks. */
function judgeScripts(call: Call, files: string[]): void {
  if (call.stdin.includes(DOWNLOAD)) report(call, 'download.run')
  judgeSql(call, call.stdin)
  for (const file of call.stdinFile ? [...files, call.stdinFile] : files) {
    const written = read(call, file)
    const { matches } = call.inspection
    const before = matches.length
    judgeSql(call, written === UNKNOWN ? (contentOf(call, file) ?? '') : written)
    if (written === UNKNOWN) for (const match of matches.slice(before)) match.rule = 'database.reset'
  }
}

function judgeStatements(call: Call, statements: string[]): void {
  for (const sql of statements) {
    if (sql.trim() === UNKNOWN) report(call, 'shell.unresolved')
    judgeSql(call, sql)
  }
  for (const [, code = ''] of [...statements, call.stdin].join('\n').matchAll(/^(?:\\!|\.shell|\.system) (.+)/gm))
    followChild(call, code)
}

const client =
  (statementOptions: string, fileOptions = ''): Program =>
  (call) => {
    const { values } = options(call.args, `${statementOptions} ${fileOptions} -h -U -u -d -P -S`)
    judgeStatements(call, values(...statementOptions.split(' ')))
    judgeScripts(call, values(...fileOptions.split(' ')))
  }

function judgeMongo(place: Place, source: string): void {
  const { code } = splitCode(source, 'javascript')
  if (/\.(dropDatabase|drop|dropCollection)\s*\(/.test(code)) report(place, 'database.destroy')
  else if (/\.(deleteMany|remove)\s*\(\s*(\{\s*\})?\)/.test(code)) report(place, 'database.reset')
}

export const databasePrograms: Programs = {
  'psql pgcli usql': client('-c --command', '-f --file'),
  'mysql mariadb mycli cqlsh': client('-e --execute'),
  heroku: client('-c --command', '-f --file'),
  'manage.py django-admin': (call) =>
    call.args[0] === 'dbshell' ? start(call, ['psql', ...call.args.slice(2)]) : undefined,
  cockroach: client('-e --execute', '-f --file'),
  sqlcmd: client('-Q -q', '-i'),
  'clickhouse clickhouse-client': client('-q --query'),
  wrangler: client('--command', '--file'),
  'sqlite3 sqlite duckdb litecli turso': (call) => {
    if (call.args.includes(':memory:') && !/attach|\.open|\.shell|\.system/i.test(call.args.join() + call.stdin)) return
    judgeStatements(
      call,
      call.args.filter((arg) => /\s/.test(arg)),
    )
    judgeScripts(call, [])
  },
  prisma: (call) => judgeScripts(call, options(call.args, '--file').values('--file')),
  'mongosh mongo': (call) =>
    judgeMongo(call, [...options(call.args, '--eval').values('--eval'), call.stdin].join('\n')),
  'redis-cli valkey-cli': (call) => {
    if (/^flush(all|db)\b/im.test(call.stdin)) report(call, 'database.reset')
  },
  rails: (call) =>
    /^r(unner)?$/.test(call.args[0] ?? '') ? start(call, ['ruby', '-e', ...call.args.slice(1)]) : undefined,
}
