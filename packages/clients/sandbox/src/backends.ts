import { spawnSync } from 'node:child_process'
import { existsSync, lstatSync, readlinkSync } from 'node:fs'
import { basename } from 'node:path'
import { SandboxError } from './error.ts'

export interface Limits {
  timeoutMs: number
  memoryBytes: number
  /** Of stdout and stderr together. */
  outputBytes: number
}

interface Launch {
  argv: string[]
  env: NodeJS.ProcessEnv
  asNobody?: boolean
  /** Ends what killing the launched process would leave running. */
  cleanUp?: string[]
}

export interface Backend {
  name: 'bubblewrap' | 'docker' | 'podman' | 'none'
  launch(folder: string, command: string[], limits: Limits): Launch
}

export interface BackendChoice {
  name?: string
  image?: string
  /** Host folders to show read-only, such as a language runtime outside /usr. */
  tools?: string[]
}

export const NOBODY = 65_534
export const isRoot = (): boolean => process.getuid?.() === 0
export const MAX_FILE_BYTES = 256 * 1024 * 1024
const MAX_PROCESSES = 256

const environment = (tools: string[]): Record<string, string> => ({
  PATH: [...tools.map((folder) => `${folder}/bin`), '/usr/local/bin:/usr/bin:/bin'].join(':'),
  HOME: '/tmp',
  LANG: 'C.UTF-8',
})

/** Programs and libraries, and nothing of anyone's own. */
const systemMounts = (): string[] =>
  ['/usr', '/bin', '/sbin', '/lib', '/lib32', '/lib64', '/etc/alternatives', '/etc/ld.so.cache']
    .filter((path) => existsSync(path))
    .flatMap((path) =>
      lstatSync(path).isSymbolicLink() ? ['--symlink', readlinkSync(path), path] : ['--ro-bind', path, path],
    )

const bubblewrap = ({ tools = [] }: BackendChoice): Backend => ({
  name: 'bubblewrap',
  launch: (folder, command, { memoryBytes }) => ({
    env: { PATH: process.env.PATH },
    // Root would stay the owner of the host's files, whatever its id inside.
    asNobody: isRoot(),
    argv: [
      ['bwrap', '--unshare-all', '--unshare-user', '--disable-userns', '--die-with-parent', '--new-session'],
      ['--cap-drop', 'ALL', '--uid', `${NOBODY}`, '--gid', `${NOBODY}`, '--hostname', 'sandbox', '--clearenv'],
      Object.entries(environment(tools)).flatMap((variable) => ['--setenv', ...variable]),
      systemMounts(),
      ['--proc', '/proc', '--dev', '/dev', '--size', `${memoryBytes}`, '--tmpfs', '/dev/shm', '--remount-ro', '/dev'],
      ['--size', `${memoryBytes}`, '--tmpfs', '/tmp'],
      tools.flatMap((path) => ['--ro-bind', path, path]),
      ['--bind', folder, '/work', '--chdir', '/work', '--remount-ro', '/', '--'],
      // The data limit, not the address-space one: V8 and the JVM reserve far more than they use.
      [
        '/usr/bin/prlimit',
        `--data=${memoryBytes}`,
        `--nproc=${MAX_PROCESSES}`,
        `--fsize=${MAX_FILE_BYTES}`,
        '--core=0',
        '--',
      ],
      command,
    ].flat(),
  }),
})

/** Docker gives a container its client's proxy addresses, passwords and all, unless the variables are set. */
const NO_PROXIES = ['HTTP', 'HTTPS', 'FTP', 'ALL', 'NO'].flatMap((kind) => [
  `--env=${kind}_PROXY=`,
  `--env=${kind.toLowerCase()}_proxy=`,
])

function container(name: 'docker' | 'podman', { image, tools = [] }: BackendChoice): Backend {
  if (!image) throw new SandboxError(`${name} needs --image`)
  if (!/^([a-z0-9][\w./:-]*@)?sha256:[0-9a-f]{64}$/.test(image))
    throw new SandboxError(`the image must be pinned, as NAME@sha256:DIGEST or sha256:ID, and "${image}" is not`)
  const user = isRoot() ? `${NOBODY}:${NOBODY}` : `${process.getuid?.() ?? NOBODY}:${process.getgid?.() ?? NOBODY}`
  return {
    name,
    launch: (folder, [program = '', ...args], { memoryBytes }) => ({
      env: process.env,
      cleanUp: [name, 'rm', '--force', ...(name === 'podman' ? ['--time=0'] : []), basename(folder)],
      argv: [
        [name, 'run', '--rm', '--interactive', '--pull=never', `--name=${basename(folder)}`, '--log-driver=none'],
        ['--network=none', '--read-only', '--cap-drop=ALL', '--security-opt=no-new-privileges', `--user=${user}`],
        [
          `--memory=${memoryBytes}`,
          `--memory-swap=${memoryBytes}`,
          `--pids-limit=${MAX_PROCESSES}`,
          `--ulimit=fsize=${MAX_FILE_BYTES}`,
          '--ulimit=nofile=4096',
          '--ulimit=nproc=4096',
        ],
        name === 'podman' ? ['--http-proxy=false', ...(isRoot() ? [] : ['--userns=keep-id'])] : NO_PROXIES,
        tools.map((path) => `--volume=${path}:${path}:ro`),
        [
          '--tmpfs=/tmp',
          '--env=HOME=/tmp',
          `--volume=${folder}:/work`,
          '--workdir=/work',
          `--entrypoint=${program}`,
          image,
        ],
        args,
      ].flat(),
    }),
  }
}

const none = ({ tools = [] }: BackendChoice): Backend => ({
  name: 'none',
  launch: (folder, command) => ({ argv: command, env: { ...environment(tools), HOME: folder } }),
})

const backends = new Map<string, (choice: BackendChoice) => Backend>([
  ['bubblewrap', bubblewrap],
  ['podman', (choice) => container('podman', choice)],
  ['docker', (choice) => container('docker', choice)],
  ['none', none],
])

/** A program that is installed may still be unable to make a sandbox, so each is tried with the real options. */
function tryOut(backend: Backend, folder: string, limits: Limits): void {
  const {
    argv: [program = '', ...args],
    env,
    asNobody,
  } = backend.launch(folder, ['true'], limits)
  const { status, error, stderr } = spawnSync(program, args, {
    env,
    encoding: 'utf8',
    timeout: 30_000,
    ...(asNobody && { uid: NOBODY, gid: NOBODY }),
  })
  if (status === 0) return
  const isMissing = (error as NodeJS.ErrnoException | undefined)?.code === 'ENOENT'
  throw new SandboxError(
    isMissing ? `${program} is not installed` : (error?.message ?? stderr.trim().split('\n').at(-1)),
  )
}

/** The named backend, or the first that works. Running without one is never a fallback. */
export function chooseBackend(choice: BackendChoice, folder: string, limits: Limits): Backend {
  if (choice.image && /^(bubblewrap|none)$/.test(choice.name ?? ''))
    throw new SandboxError(`${choice.name} cannot use an image.`)
  const problems: string[] = []
  for (const name of choice.name ? [choice.name] : choice.image ? ['podman', 'docker'] : ['bubblewrap']) {
    const make = backends.get(name)
    if (!make) throw new SandboxError(`There is no backend "${name}". Use bubblewrap, podman or docker.`)
    try {
      const backend = make(choice)
      if (name !== 'none') tryOut(backend, folder, limits)
      return backend
    } catch (error) {
      problems.push(`${name}: ${(error as Error).message}`)
    }
  }
  throw new SandboxError(
    `No sandbox works here (${problems.join('; ')}). Install bubblewrap, give --image for Podman or Docker, or pass --no-sandbox.`,
  )
}
