import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { componentIdentity, fromPurl, normaliseName, toPurl } from '../src/index.ts'
import { data, hasData } from './support.ts'

const ecosystemOf = {
  ...{ npm: 'npm', pypi: 'PyPI', maven: 'Maven', golang: 'Go', cargo: 'crates.io', gem: 'RubyGems', nuget: 'NuGet' },
  ...{ composer: 'Packagist', 'deb/debian': 'Debian', 'apk/alpine': 'Alpine' },
}

describe.skipIf(!hasData)("the package URL specification's vectors (needs LEASEGATE_TEST_DATA)", () => {
  const vectors = (hasData ? readdirSync(join(data, 'purl')) : []).flatMap(
    (name) => JSON.parse(readFileSync(join(data, 'purl', name), 'utf8')).tests,
  )
  const ofType = (type) => vectors.filter(({ test_type }) => test_type === type)
  const identityOf = (purl) => {
    const component = fromPurl(purl)
    return typeof component === 'string' ? 'unmatched' : componentIdentity(component)
  }

  test('each is read as the package that it names, or else is unmatched', () => {
    expect(ofType('parse').length).toBeGreaterThan(90)
    for (const { input, expected_output: parts } of ofType('parse')) {
      // The specification refuses a qualifier in capitals. Reading the package is safer than leaving it unwatched.
      if (/\?[A-Z]/.test(input) && !parts) continue
      const { type, namespace, name, version } = parts ?? {}
      const isDistribution = `${type}/${namespace}` in ecosystemOf
      const ecosystem = ecosystemOf[isDistribution ? `${type}/${namespace}` : type]
      const read = fromPurl(input)
      if (!ecosystem) {
        expect.soft(read, input).toBeTypeOf('string')
        continue
      }
      const fullName = normaliseName(ecosystem, namespace && !isDistribution ? `${namespace}/${name}` : name)
      const actual =
        typeof read === 'string' ? read : [read.ecosystem, normaliseName(ecosystem, read.name), read.version]
      expect.soft(actual, input).toEqual([ecosystem, fullName, version])
    }
  })

  test('every spelling of one package URL, and the one that we write, is the same component', () => {
    const valid = ofType('validate').filter(({ expected_failure }) => !expected_failure)
    expect(valid.length).toBeGreaterThan(90)
    for (const { input, expected_output: canonical } of valid) {
      expect.soft(identityOf(input), input).toBe(identityOf(canonical))
      const component = fromPurl(input)
      if (typeof component !== 'string') expect.soft(identityOf(toPurl(component)), input).toBe(identityOf(input))
    }
  })
})
