import ipaddr from 'ipaddr.js'

/** Only this block is handed out. Outside it lie forms such as `::127.0.0.1` that some stacks route to IPv4. */
const GLOBAL_IPV6 = ipaddr.parseCIDR('2000::/3')

export type AddressCheck = (host: string, address: string, isEncrypted: boolean) => boolean

/**
 * Allows public addresses over TLS, since requests carry credentials and approvals' text. Allows any that the operator
 * lists by host name, address or CIDR range.
 */
export function addressCheck(allowPrivate: readonly string[]): AddressCheck {
  const names = new Set(allowPrivate.map((entry) => entry.toLowerCase()))
  const ranges = allowPrivate.flatMap((entry) => {
    if (entry.includes('/')) return [ipaddr.parseCIDR(entry)]
    if (!ipaddr.isValid(entry)) return []
    return [ipaddr.parseCIDR(`${entry}/${entry.includes(':') ? 128 : 32}`)]
  })
  return (host, address, isEncrypted) => {
    const ip = ipaddr.process(address)
    if (isEncrypted && ip.range() === 'unicast' && (ip.kind() === 'ipv4' || ip.match(GLOBAL_IPV6))) return true
    return names.has(host) || ranges.some((range) => range[0].kind() === ip.kind() && ip.match(range))
  }
}
