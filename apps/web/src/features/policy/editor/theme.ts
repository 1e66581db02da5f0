import { HighlightStyle, syntaxHighlighting } from '@codemirror/language'
import { Decoration, EditorView, MatchDecorator, ViewPlugin } from '@codemirror/view'
import { tags } from '@lezer/highlight'

const colour = (name: string): string => `var(--color-${name})`
const wash = (name: string, percent: number): string => `color-mix(in srgb, ${colour(name)} ${percent}%, transparent)`
const wavy = (name: string) => ({
  backgroundImage: 'none',
  textDecoration: `underline wavy ${colour(name)}`,
  textUnderlineOffset: '3px',
})

const surfaces = EditorView.theme({
  '&': { height: '100%', fontSize: '12.5px', color: colour('fg') },
  // Safari zooms in on anything smaller when it takes focus.
  '@media (pointer: coarse)': { '&.cm-focused': { fontSize: '16px' } },
  '&.cm-focused': { outline: 'none' },
  '.cm-scroller': { fontFamily: 'var(--font-mono)', fontVariantLigatures: 'none', lineHeight: '1.65' },
  '.cm-content': { padding: '10px 0', caretColor: colour('fg'), outline: 'none' },
  '.cm-line': { padding: '0 12px 0 4px' },
  '.cm-gutters': { background: colour('surface'), color: colour('muted'), border: 'none' },
  '.cm-lineNumbers .cm-gutterElement': { padding: '0 10px 0 12px' },
  '.cm-activeLine': { background: 'none' },
  '&.cm-focused .cm-activeLine': { background: wash('fg', 4) },
  '.cm-placeholder': { color: colour('muted') },
  '.cm-searchMatch, .cm-selectionMatch, &.cm-focused .cm-matchingBracket': { background: wash('accent', 18) },
  '.cm-panels': { background: colour('subtle'), color: colour('fg'), borderColor: colour('line') },
  '.cm-textfield, .cm-button': {
    background: colour('surface'),
    border: `1px solid ${colour('line-strong')}`,
    borderRadius: '4px',
    fontSize: '12px',
  },
  '.cm-tooltip': {
    background: colour('raised'),
    border: `1px solid ${colour('line')}`,
    borderRadius: '6px',
    boxShadow: 'var(--shadow-overlay)',
  },
  '.cm-tooltip.cm-tooltip-autocomplete > ul': { fontFamily: 'var(--font-mono)', padding: '3px' },
  '.cm-tooltip.cm-tooltip-autocomplete > ul > li': { padding: '4px 8px', borderRadius: '4px' },
  '.cm-tooltip.cm-tooltip-autocomplete > ul > li[aria-selected]': {
    background: colour('accent-soft'),
    color: colour('accent'),
  },
  '.cm-completionMatchedText': { textDecoration: 'none', fontWeight: '700' },
  '.cm-completionDetail': { color: colour('muted'), fontStyle: 'normal', marginLeft: '1.5em' },
  '.cm-tooltip.cm-completionInfo, .cm-diagnostic': { padding: '6px 10px', maxWidth: '26rem' },
  '.cm-diagnostic-error': { borderLeft: `3px solid ${colour('danger')}` },
  '.cm-diagnostic-warning': { borderLeft: `3px solid ${colour('warning')}` },
  '.cm-lintRange-error': wavy('danger'),
  '.cm-lintRange-warning': wavy('warning'),
  '.cm-allow': { color: colour('success'), fontWeight: '600' },
  '.cm-ask': { color: colour('warning'), fontWeight: '600' },
  '.cm-deny': { color: colour('danger'), fontWeight: '600' },
})

const syntax = HighlightStyle.define([
  { tag: tags.definition(tags.propertyName), color: colour('accent') },
  { tag: [tags.comment, tags.separator, tags.bracket, tags.punctuation], color: colour('muted') },
])

const decisions = new MatchDecorator({
  regexp: /(?<=\b(?:decision|expect): )(?:allow|ask|deny)\b/g,
  decoration: ([decision]) => Decoration.mark({ class: `cm-${decision}` }),
})

const decisionColours = ViewPlugin.define(
  (view) => ({
    marks: decisions.createDeco(view),
    update(update) {
      this.marks = decisions.updateDeco(update, this.marks)
    },
  }),
  { decorations: (plugin) => plugin.marks },
)

/** Drawn from the design system's tokens, so it follows light and dark. */
export const theme = [surfaces, syntaxHighlighting(syntax), decisionColours]
