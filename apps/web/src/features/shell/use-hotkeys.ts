import { useEffect } from 'react'

const typing = 'input:not([type=checkbox]), textarea, select, [contenteditable=true], [role=dialog], [role=menu]'

/** Keys are named as `KeyboardEvent.key`, with `mod+` for Control or Command. Plain keys rest while someone types. */
export function useHotkeys(handlers: Record<string, (() => void) | undefined>): void {
  useEffect(() => {
    function onKeyDown(event: KeyboardEvent) {
      const mod = event.metaKey || event.ctrlKey
      const handler = handlers[mod ? `mod+${event.key}` : event.key]
      // A held key must not decide one request after another.
      if (!handler || event.repeat || event.altKey || event.defaultPrevented) return
      if (!mod && event.target instanceof Element && event.target.closest(typing)) return
      event.preventDefault()
      handler()
    }
    addEventListener('keydown', onKeyDown)
    return () => removeEventListener('keydown', onKeyDown)
  })
}
