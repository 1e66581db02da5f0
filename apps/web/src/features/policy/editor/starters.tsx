import type { Template } from '@leasegate/studio/templates'
import { ScrollText } from 'lucide-react'
import { EmptyState } from '@/ui'

const blank: Template = {
  name: 'Blank',
  summary: 'Write your own, with completion as you type.',
  source: 'version: 1\n\noperations:\n\nrules:\n',
}

export function Starters({
  templates,
  onChoose,
}: {
  templates: readonly Template[]
  onChoose: (source: string) => void
}) {
  return (
    <>
      <EmptyState icon={<ScrollText />} title="There is no policy yet" command="leasegate policy push policy.yaml">
        Until there is one, every action is denied. Start from a template below, or push a file.
      </EmptyState>
      <ul className="mx-auto grid max-w-4xl gap-3 sm:grid-cols-2 lg:grid-cols-3">
        {[...templates, blank].map(({ name, summary, source }) => (
          <li key={name}>
            <button
              type="button"
              onClick={() => onChoose(source)}
              className="flex size-full flex-col gap-1 rounded-lg border bg-surface p-4 text-left shadow-card hover:border-accent"
            >
              <span className="font-semibold">{name}</span>
              <span className="text-muted">{summary}</span>
            </button>
          </li>
        ))}
      </ul>
    </>
  )
}
