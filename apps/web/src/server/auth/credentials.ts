import { parseStrictJson } from '@leasegate/contract'
import * as people from '@leasegate/identity'
import { z } from 'zod'

export interface Attempt {
  identity: people.Identity
  client: people.Client
  /** The session that this browser already has. */
  session: people.Session | undefined
}

const WithToken = z.object({ token: people.Token })
const WithPassword = z.object({ email: people.Email, password: z.string().max(256) })

/** The ways to sign in with a form's fields. Each throws a `Problem` to refuse. */
export const credentials = new Map<string, (attempt: Attempt, fields: unknown) => Promise<people.Proof>>(
  Object.entries({
    password({ identity, client }: Attempt, fields: unknown) {
      const { email, password } = WithPassword.parse(fields)
      return people.provePassword(identity, email, password, client)
    },
    link: ({ identity, session }: Attempt, fields: unknown) =>
      people.proveLink(identity, WithToken.parse(fields).token, fields, session),
    passkey({ identity }: Attempt, fields: unknown) {
      const { response } = z.object({ response: z.string() }).parse(fields)
      return people.provePasskey(identity, people.PasskeyResponse.parse(parseStrictJson(response)))
    },
    invitation: ({ identity }: Attempt, fields: unknown) =>
      people.proveInvitation(identity, WithToken.parse(fields).token, people.NewAccount.parse(fields)),
    setup: ({ identity }: Attempt, fields: unknown) =>
      people.proveSetup(identity, WithToken.parse(fields).token, people.SetupInput.parse(fields)),
  }),
)
