import type { InspectionAnswer } from '@leasegate/contract/drift'
import type { Inspector } from './types.ts'

/** Judges one call's payloads. Each is JSON text, or undefined when it is streamed, cut short or not JSON. */
export interface PayloadInspection {
  request(text: string | undefined): Promise<InspectionAnswer>
  decided?(actionId: string, isLeased: boolean): void
  response(text: string | undefined, actionId: string, more: { raw(): string }): Promise<InspectionAnswer>
}

/** Where a protocol's message keeps its payload. */
interface Carrier<Message, Request> {
  has(message: Message, request: Request): boolean
  read(message: Message): string | undefined
  write(message: Message, text: string): Message
}

interface Carriers<Request, Reply> {
  readonly request: Carrier<Request, Request>
  readonly reply: Carrier<Reply, Request> & {
    /** Evidence, for a reply that `read` cannot read. */
    raw(reply: Reply): string
    mark(reply: Reply, mark: 'degraded' | 'repaired'): Reply
  }
}

/** Without a repair, the very message that came is passed on. */
export function inspectorOf<Request, Reply>(
  inspection: PayloadInspection,
  carriers: Carriers<Request, Reply>,
): Inspector<Request, Reply> {
  const handlings = new Set<string>()
  return {
    async request(request) {
      if (!carriers.request.has(request, request)) return { pass: request }
      const { handling, body, message } = await inspection.request(carriers.request.read(request))
      handlings.add(handling)
      if (handling === 'halted') return { halt: String(message) }
      return { pass: body === undefined ? request : carriers.request.write(request, body) }
    },
    decided: ({ id, lease }) => inspection.decided?.(id, lease !== undefined),
    async reply(reply, request, actionId) {
      const carrier = carriers.reply
      let pass = reply
      if (carrier.has(reply, request)) {
        const { handling, body, message, evidence } = await inspection.response(carrier.read(reply), actionId, {
          raw: () => carrier.raw(reply),
        })
        handlings.add(handling)
        if (handling === 'halted') return { halt: String(message), evidence: evidence as object }
        if (body !== undefined) pass = carrier.write(reply, body)
      }
      const mark = (['degraded', 'repaired'] as const).find((one) => handlings.has(one))
      return { pass: mark ? carrier.mark(pass, mark) : pass }
    },
  }
}
