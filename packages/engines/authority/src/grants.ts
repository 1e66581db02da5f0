import type { Grant } from '@leasegate/contract'
import { containsPattern, matchesPattern } from '@leasegate/policy/patterns'

const byOperation = new WeakMap<readonly Grant[], Map<string, string[]>>()

/** The resource patterns on which the grants allow a known operation. */
export function grantedResources(grants: readonly Grant[], operation: string): readonly string[] {
  let index = byOperation.get(grants)
  if (!index) {
    index = new Map()
    byOperation.set(grants, index)
  }
  let resources = index.get(operation)
  if (!resources) {
    resources = grants.filter((grant) => matchesPattern(grant.operation, operation)).map((grant) => grant.resource)
    index.set(operation, resources)
  }
  return resources
}

export function containsGrant(outer: Grant, inner: Grant): boolean {
  return containsPattern(outer.operation, inner.operation) && containsPattern(outer.resource, inner.resource)
}

/** Two patterns either nest or have nothing in common, so what they share is the narrower one. */
export function narrower(
  a: string,
  b: string,
  contains: (outer: string, inner: string) => boolean,
): string | undefined {
  if (contains(a, b)) return b
  return contains(b, a) ? a : undefined
}

export function sharedGrant(a: Grant, b: Grant): Grant | undefined {
  const operation = narrower(a.operation, b.operation, containsPattern)
  const resource = operation && narrower(a.resource, b.resource, containsPattern)
  return operation && resource ? { operation, resource } : undefined
}
