import { report } from '../inspection.ts'
import { gitSetting, repositoryAt } from '../repository.ts'
import { isUnknown, NAME } from '../text.ts'
import { type Call, options } from './call.ts'

const usualDefaults = /^(main|master|trunk|develop|production)$/

/** Tells a plain push to a named side branch from every other kind. Whatever is in doubt is not plain. */
export function push(call: Call, isReconfigured: boolean): void {
  const { operands, has } = options(call.args, '-o --push-option --repo --receive-pack --exec')
  const [remote = 'origin', ...refspecs] = operands
  if (has('-n', '--dry-run') && !has('--no-dry-run')) return
  const isForced = has('-f', '-d') || call.args.some((arg) => /^(--(for|mi|de|pru)|[+:])/.test(arg))
  const isPlain = call.args.every(
    (arg) => !arg.startsWith('-') || /^(-[uqv]+|--(set-upstream|quiet|verbose|progress|porcelain))$/.test(arg),
  )

  const { machine, switchedTo } = call.inspection
  const repository = call.remote ? undefined : repositoryAt(machine.files, call.cwd)
  const current = switchedTo ?? repository?.branch
  const upstream = gitSetting(repository?.config, `branch "${current}"`, 'merge')
  const isMapped = isReconfigured || gitSetting(repository?.config, `remote "${remote}"`, 'push') !== undefined
  const targets = refspecs.length > 0 ? refspecs.map((refspec) => refspec.split(':').at(-1)) : [upstream ?? current]
  for (const target of targets) {
    const branch = (target === 'HEAD' || target === '@' ? current : target)?.replace(/^\+?(refs\/)?(heads\/)?/, '')
    const isKnown = branch !== undefined && !isUnknown(branch) && !branch.includes(NAME) && !branch.includes('*')
    const isTag =
      /^(tags?(\/|$)|v?\d+\.\d)/.test(branch ?? '') ||
      machine.files.read(`${repository?.root}/.git/refs/tags/${branch}`) !== undefined
    const isSideBranch = isKnown && !isTag && !usualDefaults.test(branch) && branch !== repository?.defaultBranch
    const isOrdinary = isPlain && isSideBranch && !isMapped && /^[\w-]+$/.test(remote)
    report(call, isForced ? 'git.push-force' : isOrdinary ? 'git.push-branch' : 'git.push', isKnown ? branch : '')
  }
}
