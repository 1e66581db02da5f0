#!/usr/bin/env node
// CommonJS, because starting Node's ES module loader would add to every tool call that the hook judges.
const { existsSync } = require('node:fs')

const HOOK_HOSTS = ['claude-code', 'codex', 'gemini', 'cursor', 'copilot']
const HOOK_BUNDLE = `${__dirname}/../../hook/dist/hook.cjs`

const [command, host = ''] = process.argv.slice(2)
const isHook = command === 'hook' && HOOK_HOSTS.includes(host)

if (isHook && existsSync(HOOK_BUNDLE)) require(HOOK_BUNDLE)
else import('../bootstrap/main.js').then(({ main }) => main(command, isHook))
