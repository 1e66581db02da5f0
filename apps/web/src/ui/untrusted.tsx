import { revealHidden } from '@leasegate/contract/hidden-characters'
import { cn } from './cn.ts'

type UntrustedProps = { text: string; multiline?: boolean; className?: string }

/** Text that an agent or an outside service sent. It cannot hide characters or reorder the words around it. */
export function Untrusted({ text, multiline, className }: UntrustedProps) {
  return (
    <bdi
      dir="ltr"
      className={cn('wrap-anywhere [font-variant-ligatures:none]', multiline && 'whitespace-pre-wrap', className)}
    >
      {revealHidden(text, multiline).map((run, index) =>
        run.hidden ? (
          <mark
            key={index}
            title="Invisible character"
            className="mx-px rounded-sm bg-danger-soft px-0.5 font-mono text-[0.8em] text-danger ring-1 ring-danger/30"
          >
            {run.text}
          </mark>
        ) : (
          run.text
        ),
      )}
    </bdi>
  )
}
