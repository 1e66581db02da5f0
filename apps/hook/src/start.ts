// Compiling the hook costs more than running it, so V8's compiled form is kept beside it. Node 20 has no cache of its own.
import { accessSync, constants, existsSync, readFileSync, renameSync, writeFileSync, writeSync } from 'node:fs'
import { Script } from 'node:vm'

const cacheFile = `${__dirname}/main.${process.version}.cache`

function saveCache(script: Script, version: Buffer): void {
  try {
    accessSync(__dirname, constants.W_OK)
    writeFileSync(`${cacheFile}.${process.pid}`, Buffer.concat([version, script.createCachedData()]), { mode: 0o644 })
    renameSync(`${cacheFile}.${process.pid}`, cacheFile)
  } catch {
    // In a read-only folder the hook is compiled every time, which is only slower.
  }
}

try {
  const filename = `${__dirname}/main.cjs`
  const source = readFileSync(filename, 'utf8')
  // V8 compares only the source's length, so the cache starts with the hash on the bundle's first line.
  const version = Buffer.from(source.slice(0, 64))
  const cache = existsSync(cacheFile) ? readFileSync(cacheFile) : undefined
  const cachedData = cache?.subarray(0, version.length).equals(version) ? cache.subarray(version.length) : undefined
  const script = new Script(`(function (require, __filename, __dirname) {${source}\n})`, { filename, cachedData })
  // At exit, so that it includes the functions that a call really needs.
  if (!cachedData || script.cachedDataRejected) process.once('exit', () => saveCache(script, version))
  script.runInThisContext()(require, __filename, __dirname)
} catch (error) {
  writeSync(2, `Leasegate blocked this call because its hook could not start: ${error}\n`)
  process.exit(2)
}
