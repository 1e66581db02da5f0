'use client'

import { autocompletion } from '@codemirror/autocomplete'
import { defaultKeymap, history, historyKeymap } from '@codemirror/commands'
import { yaml } from '@codemirror/lang-yaml'
import { bracketMatching } from '@codemirror/language'
import { lintKeymap, setDiagnostics } from '@codemirror/lint'
import { searchKeymap } from '@codemirror/search'
import type { Text } from '@codemirror/state'
import {
  EditorView,
  highlightActiveLine,
  highlightSpecialChars,
  keymap,
  lineNumbers,
  placeholder,
} from '@codemirror/view'
import type { Diagnostic } from '@leasegate/policy'
import { getNonce } from 'get-nonce'
import { type Ref, useEffect, useEffectEvent, useImperativeHandle, useRef } from 'react'
import { complete, type Knowledge } from './completion.ts'
import { theme } from './theme.ts'

export type GoTo = (line: number, column?: number) => void

type Props = {
  value: string
  onChange: (value: string) => void
  /** Undefined while the text is being checked; the old marks then move with it. */
  diagnostics: readonly Diagnostic[] | undefined
  knowledge: Knowledge
  goTo: Ref<GoTo>
}

function offsetOf(doc: Text, line: number, column: number): number {
  const { from, to } = doc.line(Math.min(line, doc.lines))
  return Math.min(from + column - 1, to)
}

export default function CodeEditor({ value, onChange, diagnostics, knowledge, goTo }: Props) {
  const parent = useRef<HTMLDivElement>(null)
  const view = useRef<EditorView>(undefined)
  const changed = useEffectEvent(onChange)
  const current = useEffectEvent(() => ({ value, knowledge }))
  // React can render a value after the next key has been typed. Such an echo must not be written back.
  const typed = useRef<string[]>([])

  useEffect(() => {
    const editor = new EditorView({
      parent: parent.current ?? undefined,
      doc: current().value,
      extensions: [
        [lineNumbers(), history(), highlightActiveLine(), highlightSpecialChars(), bracketMatching(), yaml(), theme],
        [EditorView.lineWrapping, EditorView.cspNonce.of(getNonce() ?? ''), placeholder('version: 1')],
        EditorView.contentAttributes.of({ 'aria-label': 'Policy', tabindex: '0' }),
        autocompletion({ icons: false, override: [(context) => complete(context, current().knowledge)] }),
        // Tab is left alone, so that the keyboard can leave the editor.
        keymap.of([...defaultKeymap, ...historyKeymap, ...searchKeymap, ...lintKeymap]),
        EditorView.updateListener.of(({ docChanged, state }) => {
          const text = docChanged && state.doc.toString()
          if (text === false || (text === current().value && typed.current.length === 0)) return
          typed.current.push(text)
          changed(text)
        }),
      ],
    })
    view.current = editor
    return () => editor.destroy()
  }, [])

  useEffect(() => {
    const editor = view.current
    const echo = typed.current.lastIndexOf(value)
    typed.current = echo < 0 ? [] : typed.current.slice(echo + 1)
    const old = editor?.state.doc.toString() ?? value
    if (echo >= 0 || old === value) return
    let from = 0
    while (from < old.length && old[from] === value[from]) from++
    editor?.dispatch({
      changes: { from, to: old.length, insert: value.slice(from) },
      selection: { anchor: from },
      scrollIntoView: true,
    })
  }, [value])

  useEffect(() => {
    const state = view.current?.state
    if (!state || !diagnostics) return
    const marks = diagnostics.map(({ severity, message, line, column }) => {
      const from = offsetOf(state.doc, line, column)
      const word = /^[\w.*"'/-]+|^.?/.exec(state.sliceDoc(from, state.doc.lineAt(from).to))
      return { severity, message, from, to: from + (word?.[0].length ?? 0) }
    })
    view.current?.dispatch(setDiagnostics(state, marks))
  }, [diagnostics])

  useImperativeHandle(goTo, () => (line, column = 1) => {
    const editor = view.current
    if (!editor) return
    const anchor = offsetOf(editor.state.doc, line, column)
    editor.dispatch({ selection: { anchor }, effects: EditorView.scrollIntoView(anchor, { y: 'center' }) })
    editor.focus()
  })

  return <div ref={parent} className="h-full" />
}
