import type { Command } from 'commander'
import { jsonOption, print, request, serverUrl } from '../client.ts'

export default function status(command: Command): void {
  command.option(...jsonOption).action(async (options: { json?: boolean }) => {
    await request('GET', '/readyz', { key: false })
    print(options, { url: serverUrl(), ready: true }, ({ url }) => `Leasegate is ready at ${url}`)
  })
}
