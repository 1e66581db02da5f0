import { CircleAlert, CircleCheck, CircleX, TriangleAlert } from 'lucide-react'
import type { ReactNode } from 'react'
import type { Outputs } from '@/trpc/client.tsx'
import { Code, plural, StateBadge, Untrusted } from '@/ui'
import type { GoTo } from './code-editor.tsx'

type Review = Outputs['policy']['review']

export function ChecksSummary({ review, error }: { review: Review | undefined; error: { message: string } | null }) {
  const { errors = [], warnings = [], tests = [] } = review ?? {}
  const parts = [
    errors.length > 0 ? plural(errors.length, 'error') : 'No errors',
    warnings.length > 0 && plural(warnings.length, 'warning'),
    tests.length > 0 && `${tests.filter((test) => test.passed).length} of ${plural(tests.length, 'test')} passed`,
  ]
  return (
    <span role="status" className={error || errors.length > 0 ? 'text-danger' : undefined}>
      {error ? `Not checked: ${error.message}` : review ? parts.filter(Boolean).join(' · ') : 'Checking…'}
    </span>
  )
}

export function Lines({ title, children }: { title: string; children: ReactNode }) {
  return (
    <section>
      <h2 className="mb-2 font-semibold">{title}</h2>
      <ul className="divide-y overflow-hidden rounded-lg border">{children}</ul>
    </section>
  )
}

type LineProps = { icon: ReactNode; aside: ReactNode; onClick: () => void; children: ReactNode }

/** A finding that leads to its place in the editor. */
export function Line({ icon, aside, onClick, children }: LineProps) {
  return (
    <li>
      <button
        type="button"
        onClick={onClick}
        className="-outline-offset-2 flex w-full items-start gap-2.5 px-3 py-2.5 text-left hover:bg-subtle"
      >
        <span className="mt-0.5">{icon}</span>
        <span className="min-w-0 flex-1">{children}</span>
        <span className="shrink-0 text-muted text-xs leading-5">{aside}</span>
      </button>
    </li>
  )
}

export function Checks({ review: { errors, warnings, tests, operations }, goTo }: { review: Review; goTo: GoTo }) {
  const problems = [...errors, ...warnings]
  return (
    <div className="space-y-6">
      {problems.length === 0 ? (
        <p className="flex items-center gap-2">
          <CircleCheck className="text-success" /> No errors and no warnings.
        </p>
      ) : (
        <Lines title="Problems">
          {problems.map(({ severity, message, line, column }) => (
            <Line
              key={`${line}:${column}:${message}`}
              icon={
                severity === 'error' ? (
                  <CircleAlert aria-label="Error" className="text-danger" />
                ) : (
                  <TriangleAlert aria-label="Warning" className="text-warning" />
                )
              }
              aside={`Line ${line}`}
              onClick={() => goTo(line, column)}
            >
              <Untrusted text={message} />
            </Line>
          ))}
        </Lines>
      )}
      {tests.length > 0 && (
        <Lines title="Tests">
          {tests.map(({ name, line, passed, expected, decision, rule, code }, index) => (
            <Line
              key={index}
              icon={
                passed ? (
                  <CircleCheck aria-label="Passed" className="text-success" />
                ) : (
                  <CircleX aria-label="Failed" className="text-danger" />
                )
              }
              aside={<StateBadge state={decision} />}
              onClick={() => goTo(line)}
            >
              <Untrusted text={name} />
              <span className="block text-muted text-xs">
                {expected === decision
                  ? (rule ?? (code === 'POLICY_DENIED' ? 'No rule matches' : code))
                  : `Expected ${expected}`}
              </span>
            </Line>
          ))}
        </Lines>
      )}
      {operations && tests.length === 0 && (
        <p className="text-muted">
          There are no tests. Those under <Code>tests</Code> run as you type, and again before every activation.
        </p>
      )}
    </div>
  )
}
