import { spawn } from 'node:child_process'
import { existsSync } from 'node:fs'
import { basename, delimiter, join } from 'node:path'

const FAILURE_LINES = 40

/**
 * Runs a program to its end and returns its stdout. A failure carries the end of what it printed.
 * @param {string} program
 * @param {readonly string[]} args
 * @param {import('node:child_process').SpawnOptions & { input?: string }} [options]
 * @returns {Promise<string>}
 */
export function run(program, args, { input, ...options } = {}) {
  return new Promise((resolve, reject) => {
    const child = spawn(program, args, options)
    const abandon = () => child.kill()
    process.once('exit', abandon)
    let stdout = ''
    let printed = ''
    child.stdout?.setEncoding('utf8').on('data', (text) => {
      stdout += text
      printed += text
    })
    child.stderr?.setEncoding('utf8').on('data', (text) => {
      printed += text
    })
    // A program that exits without reading its input is judged by its exit code.
    child.stdin?.on('error', () => {}).end(input)
    child.on('error', reject).on('close', (code, signal) => {
      process.off('exit', abandon)
      if (code === 0) return resolve(stdout)
      const tail = printed.trim().split('\n').slice(-FAILURE_LINES).join('\n')
      reject(new Error(`${basename(program)} failed (${signal ?? `exit ${code}`})\n${tail}`, { cause: tail }))
    })
  })
}

/**
 * Every copy of a program on PATH, in order.
 * @param {string} name
 */
export const onPath = (name) =>
  (process.env.PATH ?? '')
    .split(delimiter)
    .filter(Boolean)
    .map((folder) => join(folder, name))
    .filter((path) => existsSync(path))

/**
 * PATH with these folders first.
 * @param {string[]} folders
 */
export const pathWith = (...folders) => [...folders, process.env.PATH].join(delimiter)

/**
 * What `--version` prints, or nothing when the program does not run.
 * @param {string} program
 * @param {import('node:child_process').SpawnOptions} [options]
 */
export const versionOf = async (program, options) =>
  (await run(program, ['--version'], options).catch(() => '')).match(/\d+(\.\d+)*/)?.[0]
