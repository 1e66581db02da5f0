import {
  createCipheriv,
  createDecipheriv,
  createHmac,
  createSecretKey,
  hash,
  hkdfSync,
  type KeyObject,
  randomBytes,
  timingSafeEqual,
} from 'node:crypto'

const CIPHER = 'aes-256-gcm'
const IV_BYTES = 12
const TAG_BYTES = 16
const DIGEST_BYTES = 32

const digest = (text: string): Buffer => hash('sha256', text, 'buffer')

const derive = (secret: string, purpose: string): Buffer =>
  Buffer.from(hkdfSync('sha256', secret, 'leasegate', purpose, 32))

interface Key {
  readonly id: string
  readonly encryption: KeyObject
  readonly authentication: KeyObject
}

const macWith = (key: Key, message: string): string =>
  `${key.id}_${createHmac('sha256', key.authentication).update(message).digest('base64url')}`

/** The server's secrets. The first one seals and signs; the others only open and verify, so that it can be rotated. */
export class Keyring {
  readonly #secrets: readonly string[]
  readonly #current: Key
  readonly #keys: ReadonlyMap<string, Key>

  constructor(secrets: readonly [string, ...string[]]) {
    const keys = secrets.map((secret) => ({
      id: derive(secret, 'id').toString('hex', 0, 4),
      encryption: createSecretKey(derive(secret, 'encryption')),
      authentication: createSecretKey(derive(secret, 'authentication')),
    }))
    this.#secrets = secrets
    this.#current = keys[0] as Key
    this.#keys = new Map(keys.map((key) => [key.id, key]))
  }

  /** The keys' ids, the current one first. A sealed value begins with that of its key. */
  get ids(): string[] {
    return [...this.#keys.keys()]
  }

  /** Encrypts. `context` names the row that will hold the result, so that it opens nowhere else. */
  seal(plaintext: string, context: string): string {
    return this.#encrypt(Buffer.from(plaintext), digest(context))
  }

  open(sealed: string, context: string): string {
    const { plaintext, binding } = this.#decrypt(sealed)
    if (!binding.equals(digest(context))) throw new Error('This data was encrypted for another place')
    return plaintext.toString()
  }

  /** The same value for the same context, under the current key. */
  reseal(sealed: string): string {
    const { plaintext, binding } = this.#decrypt(sealed)
    return this.#encrypt(plaintext, binding)
  }

  /** A URL-safe HMAC that names its key. Begin `message` with its purpose. */
  mac(message: string): string {
    return macWith(this.#current, message)
  }

  verifyMac(message: string, mac: string): boolean {
    const key = this.#keys.get(mac.slice(0, mac.indexOf('_')))
    if (!key) return false
    const [given, expected] = [Buffer.from(mac), Buffer.from(macWith(key, message))]
    return given.length === expected.length && timingSafeEqual(given, expected)
  }

  /** For a library that wants its own: one from each of the server's secrets, the current one first. */
  secretsFor(purpose: string): string[] {
    return this.#secrets.map((secret) => derive(secret, `secret:${purpose}`).toString('base64url'))
  }

  /** The context's digest is encrypted along with the value, so that sealing again needs to know nothing of its row. */
  #encrypt(plaintext: Buffer, binding: Buffer): string {
    const iv = randomBytes(IV_BYTES)
    const cipher = createCipheriv(CIPHER, this.#current.encryption, iv)
    const parts = [iv, cipher.update(binding), cipher.update(plaintext), cipher.final(), cipher.getAuthTag()]
    return `${this.#current.id}.${Buffer.concat(parts).toString('base64url')}`
  }

  #decrypt(sealed: string): { plaintext: Buffer; binding: Buffer } {
    const [id = '', encoded = ''] = sealed.split('.')
    const key = this.#keys.get(id)
    if (!key) throw new Error(`This data was encrypted with the key ${id}, which is not in LEASEGATE_SECRET`)
    const bytes = Buffer.from(encoded, 'base64url')
    const decipher = createDecipheriv(CIPHER, key.encryption, bytes.subarray(0, IV_BYTES), { authTagLength: TAG_BYTES })
    decipher.setAuthTag(bytes.subarray(-TAG_BYTES))
    const opened = Buffer.concat([decipher.update(bytes.subarray(IV_BYTES, -TAG_BYTES)), decipher.final()])
    return { binding: opened.subarray(0, DIGEST_BYTES), plaintext: opened.subarray(DIGEST_BYTES) }
  }
}

export function randomToken(): string {
  return randomBytes(32).toString('base64url')
}

/** What is stored of a key or token. They are random, so a fast hash is enough. */
export function hashToken(token: string): string {
  return hash('sha256', token)
}
