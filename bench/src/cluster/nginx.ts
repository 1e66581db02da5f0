import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { onPath } from '../../../apps/cli/bootstrap/run.js'
import { type Child, startChild } from '../../../apps/cli/src/launcher/child.ts'

const SITE = join(import.meta.dirname, '../../../infra/nginx/leasegate.conf')

export interface Ports {
  readonly front: number
  readonly inner: number
  readonly gates: readonly number[]
  readonly webs: readonly number[]
}

/** The configuration that users get, with loopback for its addresses and without TLS. */
function localSite({ front, inner, gates, webs }: Ports): string {
  const ports: Record<string, number | undefined> = { 10: inner, 11: gates[0], 12: gates[1], 21: webs[0], 22: webs[1] }
  return readFileSync(SITE, 'utf8')
    .replace(/10\.0\.0\.(\d+)(:\d+)?/g, (_, host, port) => `127.0.0.1${port ? `:${ports[host]}` : ''}`)
    .replace('443 ssl', `127.0.0.1:${front}`)
    .replace(/^ *ssl_.*/gm, '')
}

export function startNginx(folder: string, ports: Ports): Child {
  const temporary = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'].map((kind) => `${kind}_temp_path ${kind};`)
  const config = `
    ${process.getuid?.() === 0 ? 'user root;' : ''}
    daemon off;
    pid nginx.pid;
    error_log stderr crit;
    events { worker_connections 4096; }
    http { access_log off; ${temporary.join(' ')}\n${localSite(ports)} }`
  writeFileSync(join(folder, 'nginx.conf'), config)
  const [program = '/usr/sbin/nginx'] = onPath('nginx')
  return startChild(program, ['-p', folder, '-c', 'nginx.conf', '-e', 'stderr'], {
    stdio: ['ignore', 'ignore', 'inherit'],
  })
}
