import { structuredPatch } from 'diff'
import { Untrusted } from './untrusted.tsx'

const looks: Record<string, string> = { '+': 'bg-success-soft text-success', '-': 'bg-danger-soft text-danger' }

/** Changed lines, with `context` unchanged ones around them. */
export function TextDiff({ before, after, context = 3 }: { before: string; after: string; context?: number }) {
  const patch = structuredPatch('', '', before, after, '', '', { context, timeout: 2000 })
  if (!patch) return <p className="text-muted">The two texts differ too much to compare line by line.</p>
  if (patch.hunks.length === 0) return <p className="text-muted">No differences.</p>
  return (
    <div className="divide-y overflow-hidden rounded-lg border font-mono text-xs leading-5">
      {patch.hunks.map((hunk) => (
        <div key={hunk.oldStart}>
          <div className="bg-subtle px-3 py-1 text-muted">From line {hunk.newStart}</div>
          {hunk.lines
            .filter((line) => !line.startsWith('\\'))
            .map((line, index) => (
              <div key={index} className={`flex px-3 ${looks[line.charAt(0)] ?? ''}`}>
                <span className="w-4 shrink-0 select-none whitespace-pre">{line.charAt(0)}</span>
                <Untrusted text={line.slice(1)} multiline />
              </div>
            ))}
        </div>
      ))}
    </div>
  )
}
