import { leave } from '@leasegate/workstation/team'
import type { Command } from 'commander'
import { CommandError, jsonOption, print } from '../client.ts'
import { userState } from '../hook/place.ts'

export default function logout(command: Command): void {
  command.option(...jsonOption).action(async (options: { json?: boolean }) => {
    const state = userState()
    const enrolment = state.read('machine')
    if (!enrolment) throw new CommandError('This machine is not enrolled.')
    const revoked = await leave(state, enrolment)
    const warning = revoked ? '' : ' The server could not be told, so revoke the machine in the dashboard too.'
    print(options, { org: enrolment.org, revoked }, ({ org }) => `This machine no longer follows ${org}.${warning}`)
  })
}
