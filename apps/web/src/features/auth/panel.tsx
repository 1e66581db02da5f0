import Link from 'next/link'
import type { ReactNode } from 'react'
import { Logo } from '@/ui'

type PanelProps = { title: string; description?: ReactNode; footer?: ReactNode; children?: ReactNode }

/** The frame of every page that is seen before signing in. */
export function Panel({ title, description, footer, children }: PanelProps) {
  return (
    <main className="mx-auto flex min-h-dvh w-full max-w-sm flex-col px-5 pt-[clamp(2rem,14dvh,9rem)] pb-10">
      <Logo className="mx-auto size-10" />
      <h1 className="wrap-anywhere mt-5 text-center font-semibold text-xl tracking-tight">{title}</h1>
      {description && <p className="wrap-anywhere mt-1.5 text-balance text-center text-muted">{description}</p>}
      {children && <div className="mt-7 flex flex-col gap-4">{children}</div>}
      {footer && <p className="mt-7 text-center text-muted">{footer}</p>}
    </main>
  )
}

export function BackToSignIn({ next = '/' }: { next?: string }) {
  return (
    <Link href={withNext('/sign-in', next)} className="link">
      Back to sign in
    </Link>
  )
}

export function DeadLink({ children }: { children: ReactNode }) {
  return <Panel title="This link no longer works" description={children} footer={<BackToSignIn />} />
}

export const withNext = (path: string, next: string): string =>
  next === '/' ? path : `${path}?${new URLSearchParams({ next })}`
