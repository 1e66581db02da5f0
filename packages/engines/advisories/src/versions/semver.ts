import { byKey, integer, numberOrText, type Part, type Scheme } from './key.ts'

function key(version: string): Part[] {
  const [, major, minor, patch, revision, prerelease] =
    /^v?(\d+)(?:\.(\d+))?(?:\.(\d+))?(?:\.(\d+))?(?:-([^+]+))?/.exec(version) ?? []
  const release = [integer(major), integer(minor), integer(patch), integer(revision)]
  return prerelease ? [...release, 0, ...prerelease.split('.').map(numberOrText), -1] : [...release, 1]
}

export const semver: Scheme = {
  compare: byKey(key),
  wellFormed: /^v?\d+(\.\d+){0,2}(-[\w.-]+)?(\+[\w.-]+)?$/,
  series: /^v?\d+(\.\d+)?$/,
}

/** Semantic versions with a fourth number, and no letter case. */
export const nuget: Scheme = {
  compare: byKey((version) => key(version.toLowerCase())),
  wellFormed: /^v?\d+(\.\d+){0,3}(-[\w.-]+)?(\+[\w.-]+)?$/i,
}
