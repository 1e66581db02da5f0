import { readConfig } from '@leasegate/config'
import { pino } from 'pino'
import { jobLists } from './jobs.ts'
import { openServices } from './services.ts'

/** Every job is safe to repeat, so one that is still running after this is left for the next worker. */
const STOP_WITHIN_MS = 5000

async function main(): Promise<void> {
  const config = readConfig()
  const log = pino({ name: 'worker', level: config.LEASEGATE_LOG_LEVEL })
  const services = await openServices(config, log)
  const handlers = jobLists.flatMap((list) => list(services))
  await services.jobs.work(handlers.filter(({ job }) => config.LEASEGATE_WORKER_QUEUES.includes(job.queue)))

  const stop = (): void => {
    setTimeout(() => process.exit(0), STOP_WITHIN_MS)
    void services.close().finally(() => process.exit(0))
  }
  process.once('SIGTERM', stop).once('SIGINT', stop)
  log.info('worker ready')
}

main().catch((error: Error) => {
  console.error(`The worker cannot start: ${error.message}`)
  process.exit(1)
})
