import { templates } from '@leasegate/studio/templates'

/** The policy that the example agent and the guide's snippets are written for. */
export const starterPolicy: string = templates.find(({ name }) => name === 'Refunds')?.source ?? ''
