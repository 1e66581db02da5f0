import { createPrivateKey, createPublicKey, generateKeyPairSync, type KeyObject, sign } from 'node:crypto'
import { readFile, writeFile } from 'node:fs/promises'
import type { Command } from 'commander'
import { CommandError, jsonOption, print } from './client.ts'
import { policyArgument, readPolicy } from './policy-file.ts'

const signatureFile = (policyFile: string): string => `${policyFile}.sig`
const signerOf = (key: KeyObject): string | undefined => createPublicKey(key).export({ format: 'jwk' }).x

const failure =
  (doing: string) =>
  ({ code }: NodeJS.ErrnoException): never => {
    throw new CommandError(
      `Cannot ${doing} (${code === 'EEXIST' ? 'it exists, and a key is never overwritten' : code}).`,
    )
  }

/** The signature to push with a policy: the file named, or else the one beside the policy if there is one. */
export async function readSignature(policyFile: string, named: string | undefined): Promise<string | undefined> {
  const file = named ?? signatureFile(policyFile)
  const text = await readFile(file, 'utf8').catch((error: NodeJS.ErrnoException) =>
    !named && error.code === 'ENOENT' ? undefined : failure(`read ${file}`)(error),
  )
  if (text === undefined || /^[\w-]{86}$/.test(text.trim())) return text?.trim()
  throw new CommandError(`${file} is not a signature that "leasegate policy sign" wrote.`)
}

export async function writeSignature(policyFile: string, signature: string): Promise<void> {
  const file = signatureFile(policyFile)
  await writeFile(file, `${signature}\n`).catch(failure(`write ${file}`))
}

async function keygen(file: string, options: { json?: boolean }): Promise<void> {
  const { privateKey } = generateKeyPairSync('ed25519')
  const pem = privateKey.export({ type: 'pkcs8', format: 'pem' })
  await writeFile(file, pem, { flag: 'wx', mode: 0o600 }).catch(failure(`write ${file}`))
  print(options, { file, signer: signerOf(privateKey) }, ({ signer }) =>
    [
      `Wrote the private key to ${file}. Keep it out of the repository.`,
      `An owner adds this public key under Audit log, Signing:`,
      signer,
    ].join('\n'),
  )
}

async function readKey(file: string): Promise<KeyObject> {
  const pem = await readFile(file, 'utf8').catch(failure(`read ${file}`))
  const refusal = new CommandError(
    `${file} is not an unencrypted Ed25519 private key in PEM. "leasegate policy keygen" makes one.`,
  )
  const key = await Promise.resolve(pem.trim())
    .then(createPrivateKey)
    .catch(() => undefined)
  if (key?.asymmetricKeyType !== 'ed25519') throw refusal
  return key
}

async function signPolicy(file: string, options: { key: string; json?: boolean }): Promise<void> {
  const key = await readKey(options.key)
  const signature = sign(null, Buffer.from(await readPolicy(file)), key).toString('base64url')
  if (file === '-') return print(options, { signature, signer: signerOf(key) }, () => signature)
  await writeSignature(file, signature)
  print(
    options,
    { file: signatureFile(file), signature, signer: signerOf(key) },
    (signed) => `Wrote ${signed.file}. "leasegate policy push" sends it along.`,
  )
}

export function addSigningCommands(command: Command): void {
  command
    .command('keygen')
    .description('Make an Ed25519 key for signing policies')
    .argument('[file]', 'where to write the private key', 'policy-key.pem')
    .option(...jsonOption)
    .action(keygen)
  command
    .command('sign')
    .description('Write a detached signature beside a policy, offline')
    .argument(...policyArgument)
    .option('--key <file>', 'the private key', 'policy-key.pem')
    .option(...jsonOption)
    .action(signPolicy)
}
