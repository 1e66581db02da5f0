import { useEffect, useState } from 'react'

/** A text, once it has stopped changing. */
export function useSettled(text: string, delayMs = 300): string {
  const [settled, setSettled] = useState(text)
  useEffect(() => {
    const timer = setTimeout(() => setSettled(text), delayMs)
    return () => clearTimeout(timer)
  }, [text, delayMs])
  return settled
}
