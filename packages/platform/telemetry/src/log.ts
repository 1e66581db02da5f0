import { type DestinationStream, type Logger, pino } from 'pino'

/** Our own keys and tokens, the password of a URL, and tokens in a query. */
const SECRETS =
  /(?<=\blg_[a-z]{1,12}_)[\w-]+|(?<=:\/\/[^\s:/@"]{0,64}:)[^\s/@"\\]+(?=@)|(?<=[?&](?:token|code|key)=)[^\s&"\\]+/g

/** Errors of drivers and HTTP clients carry rows, headers and settings in their other fields. */
function describe(error: unknown, depth = 0): unknown {
  if (!(error instanceof Error)) return typeof error === 'string' ? error : undefined
  const { name: type, message, code, stack, cause } = error as NodeJS.ErrnoException
  return { type, message, code, stack, cause: depth < 3 ? describe(cause, depth + 1) : undefined }
}

export function createLog(name: string, level: string, destination?: DestinationStream): Logger {
  const hooks = { streamWrite: (line: string): string => line.replace(SECRETS, '[redacted]') }
  return pino({ name, level, hooks, serializers: { err: describe } }, destination)
}
