import { z } from 'zod'
import type { Component } from '../component.ts'
import type { Ecosystem } from '../ecosystems.ts'
import type { Criticality, Exposure } from '../priority.ts'

/** Something in an inventory that no advisory can be matched with. */
export interface Unmatched {
  entry: string
  reason: string
  /** The file that a requirements line includes, for a caller that can open it. */
  include?: string
}

/** What a YAML inventory says about its system. */
export interface SystemFacts {
  updatedAt?: Date
  exposure?: Exposure
  criticality?: Criticality
}

/** `local` is the project's own code, such as a workspace package. */
export type Entry = Component | Unmatched | { local: string } | { system: SystemFacts }

export const released = (ecosystem: Ecosystem, name: string, version?: string | null): Component => ({
  ecosystem,
  name,
  version: version || null,
})

/** A Git checkout or a download states a version too, but need not hold that release's code. */
export const unreleased = (ecosystem: Ecosystem, name: string, declared: string): Component => ({
  ecosystem,
  name,
  version: null,
  declared: withoutCredentials(declared),
})

export const withoutCredentials = (text: string): string => text.slice(0, 300).replace(/(:\/\/)[^/\s]*@/g, '$1')

export const unreadable = (entry: string): Unmatched => ({ entry, reason: 'Not understood' })

/** What lies deeper may be a YAML alias, which can stand for far more text than the file holds. */
const topOnly = (key: string, value: unknown): unknown =>
  typeof value === 'string' ? value.slice(0, 300) : key && typeof value === 'object' ? '…' : value

/** Reads each item by itself, so that one bad entry does not cost the file. */
export function each<T>(
  items: unknown,
  schema: z.ZodType<T>,
  read: (item: T, key: string) => Entry | Entry[],
): Entry[] {
  if (items === undefined || items === null || items === '') return []
  if (typeof items !== 'object') return [unreadable(String(items))]
  return Object.entries(items).flatMap(([key, item]) => {
    const parsed = schema.safeParse(item)
    if (parsed.success) return read(parsed.data, key)
    return unreadable(Array.isArray(items) ? JSON.stringify(item, topOnly) : key)
  })
}

export const anything = z.unknown().optional()
export const optionalText = z.string().nullish()
export const table = z.record(z.string(), z.unknown())

/** The lines that say something, without their comments. */
export const linesOf = (text: string, comment: RegExp): string[] =>
  text
    .split('\n')
    .map((line) => line.replace(comment, '').trimEnd())
    .filter(Boolean)
