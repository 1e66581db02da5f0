import { statSync } from 'node:fs'
import { basename, resolve } from 'node:path'
import { visible } from '@leasegate/contract/hidden-characters'
import { type SettingsFinding, settingsRules } from '@leasegate/contract/map'
import { scanSettings } from '@leasegate/workstation/scan'
import type { Command } from 'commander'
import { api, CommandError, jsonOption, print, serverUrl } from '../client.ts'
import { sarifLog, sarifMessage } from '../sarif.ts'

const toSarif = (findings: readonly SettingsFinding[]): object =>
  sarifLog(
    Object.entries(settingsRules).map(([id, text]) => ({ id, shortDescription: { text } })),
    {
      results: findings.map(({ rule, file, line, message }) => ({
        ruleId: rule,
        level: rule === 'inline-credential' ? 'error' : 'warning',
        message: sarifMessage(message),
        locations: [{ physicalLocation: { artifactLocation: { uri: file }, region: { startLine: line } } }],
      })),
    },
  )

async function scan(
  root: string,
  options: { json?: boolean; sarif?: boolean; push?: boolean; repository?: string },
): Promise<void> {
  if (!statSync(root, { throwIfNoEntry: false })?.isDirectory()) throw new CommandError(`${root} is not a folder.`, 2)
  const report = scanSettings(root, serverUrl())
  const { files, findings } = report
  const lines = findings.map(({ file, line, rule, message }) => visible(`${file}:${line}  ${rule}  ${message}`))
  const inWords = [...lines, `Settings files: ${files.length}. Findings: ${findings.length}.`].join('\n')
  print({ json: options.json || options.sarif }, options.sarif ? toSarif(findings) : report, () => inWords)
  if (options.push) {
    await api('PUT', '/v1/map/scans', { json: { repository: options.repository ?? basename(resolve(root)), findings } })
  }
  process.exitCode = findings.some(({ rule }) => rule === 'unreadable') ? 2 : Number(findings.length > 0)
}

export default function map(command: Command): void {
  command
    .command('scan')
    .description("Check a repository's agent settings. Exit 1: there are findings; 2: a file could not be read")
    .argument('[folder]', "the repository's root", '.')
    .option('--sarif', 'print SARIF')
    .option('--push', 'list the findings among the gaps of the map')
    .option('--repository <name>', "its name in the map (default: the folder's)")
    .option(...jsonOption)
    .action(scan)
}
