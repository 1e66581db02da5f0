import { Monitor, Moon, Sun } from 'lucide-react'

export const themes = [
  { value: 'system', label: 'System', icon: Monitor },
  { value: 'light', label: 'Light', icon: Sun },
  { value: 'dark', label: 'Dark', icon: Moon },
] as const

export function currentTheme(): string {
  return document.documentElement.dataset.theme ?? 'system'
}

/** Kept in a cookie, so that the server draws the first frame in the right colours. */
export function setTheme(theme: (typeof themes)[number]['value']): void {
  document.documentElement.dataset.theme = theme
  // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API is missing on plain-HTTP origins
  document.cookie = `theme=${theme}; path=/; max-age=31536000; samesite=lax`
}
