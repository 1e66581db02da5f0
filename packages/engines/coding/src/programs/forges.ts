import { read } from '../access.ts'
import { report } from '../inspection.ts'
import { DOWNLOAD, wordSet } from '../text.ts'
import { type Call, options, type Programs } from './call.ts'

const localGroups = wordSet(
  'auth config alias completion help version search status browse extension copilot attestation',
)
const readingVerbs = wordSet(
  'list ls view status diff checks checkout co clone download watch get verify verify-asset check set-default trace lint logs gitignore license item-list field-list',
)

function api(call: Call): string {
  const { operands, values, has } = options(
    call.args,
    '-X -f -F -H -q -t --method --field --raw-field --header --input --jq',
  )
  const fields = values('-f', '-F', '--field', '--raw-field')
  const method = values('-X', '--method')[0] ?? (fields.length > 0 || has('--input') ? 'POST' : 'GET')
  const isQuery =
    operands[1] === 'graphql' && !has('--input') && !fields.some((field) => /\bmutation\b|^query=@/.test(field))
  if (method.toUpperCase() !== 'GET' && !isQuery) report(call, 'remote.change')
  return DOWNLOAD
}

export const forgePrograms: Programs = {
  'gh glab': (call) => {
    const { operands, values, has } = options(
      call.args,
      '-R -F -f -t -b --repo --hostname --body-file --env-file --title --body',
    )
    const [group = 'help', verb = 'list', ...rest] = operands
    if (has('--help', '-h', '--dry-run') || localGroups.has(group)) return undefined
    if (group === 'api') return api(call)
    if (readingVerbs.has(verb)) return undefined
    for (const file of [...values('-F', '--body-file'), ...(/^(gist|release)$/.test(group) ? rest : [])])
      read(call, file)
    if (/^(pr|mr)$/.test(group) && verb === 'create') report(call, 'remote.pull-request')
    else report(call, group === 'release' && verb === 'create' ? 'package.publish' : 'remote.change')
    return undefined
  },
}
