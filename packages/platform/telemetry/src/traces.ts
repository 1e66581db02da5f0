import { type Attributes, defaultTextMapGetter, ROOT_CONTEXT, SpanKind, SpanStatusCode } from '@opentelemetry/api'
import { W3CTraceContextPropagator } from '@opentelemetry/core'
import { OTLPTraceExporter } from '@opentelemetry/exporter-trace-otlp-http'
import { resourceFromAttributes } from '@opentelemetry/resources'
import {
  BatchSpanProcessor,
  ParentBasedSampler,
  TraceIdRatioBasedSampler,
  TracerProvider,
} from '@opentelemetry/sdk-trace'

/** A piece of work that has just ended. */
export interface Work {
  name: string
  startedAt: number
  failed: boolean
  /** The `traceparent` header of the request. */
  parent?: unknown
  attributes?: Attributes
}

export interface Traces {
  record(work: Work): void
  close(): Promise<void>
}

export function startTraces(service: string, url: string, ratio: number): Traces {
  const share = new TraceIdRatioBasedSampler(ratio)
  const provider = new TracerProvider({
    resource: resourceFromAttributes({ 'service.name': service }),
    sampler: new ParentBasedSampler({ root: share }),
    spanProcessors: [new BatchSpanProcessor({ exporter: new OTLPTraceExporter({ url, timeoutMillis: 3000 }) })],
  })
  const tracer = provider.getTracer('leasegate')
  const propagator = new W3CTraceContextPropagator()
  return {
    record({ name, startedAt, failed, parent, attributes }) {
      const context = propagator.extract(ROOT_CONTEXT, { traceparent: parent }, defaultTextMapGetter)
      const span = tracer.startSpan(name, { kind: SpanKind.SERVER, startTime: startedAt, attributes }, context)
      if (failed) span.setStatus({ code: SpanStatusCode.ERROR })
      span.end()
    },
    close: () => provider.shutdown(),
  }
}
