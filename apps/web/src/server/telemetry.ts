import { readConfig } from '@leasegate/config'
import { openTelemetry, type Telemetry } from '@leasegate/telemetry'

// Next loads this module more than once, and there is one port to listen on.
const shared = globalThis as { leasegateTelemetry?: Telemetry }

export const telemetry = (): Telemetry => (shared.leasegateTelemetry ??= openTelemetry('web', readConfig()))
