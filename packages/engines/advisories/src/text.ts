import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js'

/** The Encoding Standard's "decode": UTF-8, or what a byte-order mark says, as in PowerShell's `pip freeze >`. */
export const decodeText = (bytes: Uint8Array): string => legacyHookDecode(bytes, 'utf-8')
