import type { JobHandler } from '@leasegate/jobs'
import type { Services } from './services.ts'

/** One line for each feature that has jobs. */
export const jobLists: ((services: Services) => JobHandler[])[] = []
