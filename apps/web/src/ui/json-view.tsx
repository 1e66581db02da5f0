import { CodeBlock } from './code.tsx'
import { Untrusted } from './untrusted.tsx'

const strings = /("[^"\\]*(?:\\.[^"\\]*)*":?)/
/** Past this size colour would cost tens of thousands of elements. */
const colourLimit = 50_000

export function JsonView({ value, className }: { value: unknown; className?: string }) {
  const json = JSON.stringify(value, null, 2) ?? 'undefined'
  if (json.length > colourLimit) return <CodeBlock code={json} className={className} />
  return (
    <CodeBlock code={json} className={className}>
      {json.split(strings).map((part, index) => (
        <Untrusted
          key={index}
          text={part}
          multiline
          className={index % 2 === 0 ? undefined : part.endsWith(':') ? 'text-muted' : 'text-accent'}
        />
      ))}
    </CodeBlock>
  )
}
