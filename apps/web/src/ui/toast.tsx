'use client'

import { CircleAlert, CircleCheck, X } from 'lucide-react'
import { useEffect, useState } from 'react'
import { Button } from './button.tsx'

type Toast = { id: number; failed: boolean; message: string }

let show: (toast: Toast) => void = () => {}
let lastId = 0

export const toast = {
  success: (message: string): void => show({ id: ++lastId, failed: false, message }),
  /** Takes an error too, so that it can be a mutation's `onError`. */
  error: (error: string | { message: string }): void =>
    show({ id: ++lastId, failed: true, message: typeof error === 'string' ? error : error.message }),
}

export function Toaster() {
  const [toasts, setToasts] = useState<Toast[]>([])

  useEffect(() => {
    show = (next) => {
      setToasts((shown) => [...shown.slice(-2), next])
      setTimeout(() => setToasts((shown) => shown.filter((other) => other !== next)), next.failed ? 10_000 : 4000)
    }
  }, [])

  return (
    <div
      aria-live="polite"
      className="pointer-events-none fixed inset-x-3 top-3 z-60 flex flex-col items-center gap-2 sm:top-5"
    >
      {toasts.map((item) => (
        <div
          key={item.id}
          className="overlay pointer-events-auto flex max-w-md items-center gap-2.5 py-1.5 pr-1.5 pl-3"
        >
          {item.failed ? <CircleAlert className="text-danger" /> : <CircleCheck className="text-success" />}
          <p className="wrap-anywhere">{item.message}</p>
          <Button
            variant="ghost"
            size="icon"
            aria-label="Dismiss"
            icon={<X />}
            onClick={() => setToasts(toasts.filter((other) => other !== item))}
          />
        </div>
      ))}
    </div>
  )
}
