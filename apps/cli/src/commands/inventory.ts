import { openAsBlob } from 'node:fs'
import { basename, relative, resolve, sep } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { visible } from '@leasegate/contract/hidden-characters'
import { type Coverage, UPLOAD_PART_BYTES, type UploadView } from '@leasegate/contract/watch'
import type { Command } from 'commander'
import { api, CommandError, jsonOption, print, request } from '../client.ts'
import { readInventories } from '../scan/files.ts'

const WAIT_MS = 30 * 60_000

interface PushOptions {
  system: string
  owner?: string
  environment?: string
  exposure?: string
  criticality?: string
  prune?: boolean
  json?: boolean
}

interface StoredSystem {
  url: string
  coverage: Coverage
  files: { path: string; format: string; unmatchedCount: number }[]
}

async function send(endpoint: string, file: string, path: string): Promise<UploadView> {
  const blob = await openAsBlob(file).catch(() => {
    throw new CommandError(`Cannot read ${file}.`)
  })
  let upload: UploadView | undefined
  for (let offset = 0; !upload || offset < blob.size; offset += UPLOAD_PART_BYTES) {
    const query = new URLSearchParams({ path, size: `${blob.size}`, offset: `${offset}` })
    if (upload) query.set('upload', upload.id)
    const body = await blob.slice(offset, offset + UPLOAD_PART_BYTES).arrayBuffer()
    upload = await api<UploadView>('POST', `${endpoint}?${query}`, { body })
  }
  return upload
}

async function untilRead(uploads: UploadView[]): Promise<UploadView[]> {
  const giveUpAt = Date.now() + WAIT_MS
  const results: UploadView[] = []
  for (let upload of uploads) {
    while (upload.state === 'queued') {
      if (Date.now() > giveUpAt) throw new CommandError(`${upload.path} has not been read yet. Is a worker running?`)
      await sleep(250)
      upload = await api<UploadView>('GET', `/v1/uploads/${upload.id}`)
    }
    results.push(upload)
  }
  if (results.some(({ error }) => error)) process.exitCode = 1
  return results
}

function findInventories(paths: string[]): string[] {
  const found = readInventories(paths)
  if (found.length === 0) throw new CommandError(`There is no lockfile, SBOM or inventory in ${paths.join(', ')}.`)
  for (const result of found)
    if (!result.ok) throw new CommandError(visible(`${result.file}: ${result.error}. Nothing was pushed.`))
  return found.map(({ file }) => file)
}

async function push(paths: string[], options: PushOptions): Promise<void> {
  const { system, prune, json: _, ...facts } = options
  const files = findInventories(paths.length > 0 ? paths : ['.'])
  const endpoint = `/v1/systems/${encodeURIComponent(system)}`
  await api('PUT', endpoint, { json: facts })
  const sent: UploadView[] = []
  for (const file of files) sent.push(await send(`${endpoint}/files`, file, relative('.', file).split(sep).join('/')))
  const uploads = await untilRead(sent)
  const { files: stored, url, coverage } = await api<StoredSystem>('GET', endpoint)
  const others = stored.filter(
    ({ path, format }) => format !== 'API' && format !== 'By hand' && !uploads.some((upload) => upload.path === path),
  )
  const removed = prune && !process.exitCode ? others.map(({ path }) => path) : []
  for (const path of removed) await request('DELETE', `${endpoint}/files?${new URLSearchParams({ path })}`)
  const pushed = uploads.map(({ path, done, error }) => ({
    ...{ path, components: done, error },
    unmatched: stored.find((file) => file.path === path)?.unmatchedCount ?? 0,
  }))
  print(options, { system, url, files: pushed, removed }, () =>
    [
      ...pushed.map(
        (file) => `${file.path}: ${file.error ?? `${file.components} components, ${file.unmatched} unmatched`}`,
      ),
      ...others.map(
        ({ path }) => `${path}: ${removed.includes(path) ? 'removed' : 'kept from before (--prune removes it)'}`,
      ),
      ...(removed.length > 0 ? [] : coverage.gaps.map((gap) => `Not checked: ${gap}`)),
      `Findings: ${url}`,
    ]
      .map((line) => visible(line))
      .join('\n'),
  )
}

/** OSV calls every export `all.zip`, so its folder tells them apart. */
const sourceName = (file: string): string =>
  basename(file) === 'all.zip' ? `${basename(resolve(file, '..'))}/all.zip` : basename(file)

export default function (command: Command): void {
  command
    .command('push')
    .description("Upload a system's lockfiles, SBOMs and declared inventories")
    .argument('[paths...]', 'files, or folders to search (default: .)')
    .requiredOption('--system <name>', 'the system, which is created if it is new')
    .option('--owner <email>', 'who gets its alerts')
    .option('--environment <name>', 'such as production')
    .option('--exposure <exposure>', 'internet, internal or isolated')
    .option('--criticality <criticality>', 'critical, high, normal or low')
    .option('--prune', 'remove files that were uploaded before and are not in this push')
    .option(...jsonOption)
    .action(push)

  command
    .command('advisories')
    .description('Upload OSV records, private to the organization')
    .argument('<files...>', 'zip, JSON or JSON Lines, gzipped or not')
    .option(...jsonOption)
    .action(async (files: string[], options: { json?: boolean }) => {
      const sent: UploadView[] = []
      for (const file of files) sent.push(await send('/v1/advisories', file, sourceName(file)))
      print(options, await untilRead(sent), (uploads) =>
        uploads.map(({ path, done, error }) => visible(`${path}: ${error ?? `${done} advisories`}`)).join('\n'),
      )
    })
}
