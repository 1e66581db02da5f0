import type { Example } from '../example.ts'
import { api } from './api.ts'
import { commands } from './commands.ts'
import { frameworks } from './frameworks.ts'
import { gateways } from './gateways.ts'
import { operations } from './operations.ts'
import { policies } from './policies.ts'
import { sdks } from './sdks.ts'

export const examples: Example[] = [sdks, frameworks, policies, api, gateways, commands, operations].flat()
