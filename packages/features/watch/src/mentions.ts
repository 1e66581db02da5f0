import type { Component, Finding } from '@leasegate/advisories'
import type { NewsItem, OrgDb } from '@leasegate/db'
import { DAY_MS } from './watch.ts'

export const NEWS_LIFE_MS = 30 * DAY_MS

const ALARMING =
  /\b(critical|zero[- ]day|0-?day|exploit(ed|ation|ing)|in the wild|remote code execution|RCE|backdoor\w*|malware|malicious|ransomware|supply[- ]chain|compromised?|breach\w*|hijack\w*)\b/i
const KIND = '(?:npm|pypi|package|library|module|gem|crate|framework|plugin|dependency)'

export const wordingOf = ({ title, text }: NewsItem): string => `${title}\n${text}`
/** By its own words, so that no model has a say in it. */
export const isCritical = (item: NewsItem): boolean => ALARMING.test(wordingOf(item))

const wordsOf = (text: string): string[] => text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? []
const literal = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&')
/** `2.4.1` is not in `12.4.1` or `2.4.1.1`, nor `parser` in `example-parser`. */
const whole = (text: string): string => `(?<![\\w@/.-])${literal(text)}(?![\\w/]|[.-]\\w)`

function patternOf({ ecosystem, name }: Component): RegExp {
  // A product is a proper name: "Slack" is not in "pick up the slack".
  if (!ecosystem) {
    const spellings = [
      name.charAt(0).toUpperCase() + name.slice(1),
      name.toUpperCase(),
      ...(/^[a-z]+$/.test(name) ? [] : [name]),
    ]
    return new RegExp(
      `(?<!\\w)(?:${spellings.map(literal).join('|')})(?!\\w)`,
      /^[A-Z]?[a-z]+$|^[A-Z]+$/.test(name) ? '' : 'i',
    )
  }
  const short = ecosystem === 'Maven' ? (name.split(/[:/]/)[1] ?? name) : name
  const word = short === name ? whole(name) : `(?:${whole(name)}|${whole(short)})`
  if (!/^[a-z]+$/i.test(short)) return new RegExp(word, 'i')
  // A name that could be an English word counts only where the text treats it as a package.
  return new RegExp(
    `\`${word}\`|\\b${KIND} ["“']?${word}|${word}["”']?(?: ${KIND}\\b|[@ ](?:versions? |v)?\\d+\\.\\d)`,
    'i',
  )
}

/** News items, indexed by their words so that ten thousand components need not each read every item. */
export class Newsstand {
  readonly #byWord = new Map<string, NewsItem[]>()

  constructor(items: NewsItem[]) {
    for (const item of items)
      for (const word of new Set(wordsOf(wordingOf(item))))
        if (!this.#byWord.get(word)?.push(item)) this.#byWord.set(word, [item])
  }

  /** News never gives a verdict: that a text names a component leaves it `unknown`. */
  about(component: Component): Finding[] {
    const candidates = this.#byWord.get(wordsOf(component.name).at(-1) ?? '')
    if (!candidates) return []
    const { name, version } = component
    const pattern = patternOf(component)
    return candidates.flatMap((item): Finding[] => {
      const wording = wordingOf(item)
      const at = wording.search(pattern)
      if (at < 0) return []
      const passage = wording.slice(Math.max(0, at - 80), at + 160).replace('\n', '. ')
      const namesVersion =
        version && new RegExp(whole(version).replace('@', '')).test(wording.replace(/\bv(?=\d)/g, ''))
      const reason = `It names ${name}${namesVersion ? ` and your version, ${version}` : ''}: “${passage}”`
      const critical = isCritical(item)
      return [
        {
          ...component,
          ...{ advisory: item.id, aliases: [], summary: item.title, url: item.url },
          ...{ severity: 'unknown', score: null, vector: null, applicability: 'unknown' },
          ...{ withdrawn: false, malware: false, knownExploited: false, epss: null, fixedIn: null },
          priority: critical ? 'high' : 'normal',
          raisedBy: critical ? ['The report speaks of a critical flaw or an attack'] : [],
          evidence: [{ advisory: item.id, modified: item.publishedAt.toISOString(), applicability: 'unknown', reason }],
          nextStep: { action: 'review', message: `Read the report and check whether it concerns your ${name}` },
        } as Finding,
      ]
    })
  }
}

const PAGE = 500

/** All that recent news says of these components. */
export async function mentionsOf(db: OrgDb, components: Component[], now: Date): Promise<Finding[]> {
  const mentions: Finding[] = []
  const publishedAt = { gt: new Date(+now - NEWS_LIFE_MS) }
  for (let after: string | undefined = ''; after !== undefined && components.length > 0; ) {
    const where = { publishedAt, id: { gt: after } }
    const items: NewsItem[] = await db.newsItem.findMany({ where, orderBy: { id: 'asc' }, take: PAGE })
    const stand = new Newsstand(items)
    for (const component of components) mentions.push(...stand.about(component))
    after = items[PAGE - 1]?.id
  }
  return mentions
}
