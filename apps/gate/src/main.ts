import { readConfig } from '@leasegate/config'
import { createApp } from './app.ts'
import { openServices } from './services.ts'

const config = readConfig()
const services = openServices(config)
const app = createApp(services)

/** Requests that have begun are answered, and their commits finish. */
async function shutDown(): Promise<void> {
  await app.close()
  await services.close()
  process.exit()
}

process.once('SIGTERM', shutDown).once('SIGINT', shutDown)
await app.listen({ port: config.PORT, host: config.HOST, backlog: 4096 })
