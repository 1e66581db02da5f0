'use client'

import { Args, parseStrictJson } from '@leasegate/contract'
import { PencilLine } from 'lucide-react'
import { useState } from 'react'
import type { Story } from '@/features/actions/story.ts'
import { ReasonField, reasonIn } from '@/features/controls/reason.tsx'
import { Button, ConfirmDialog, Field, Textarea, TextDiff } from '@/ui'

type CorrectProps = { story: Story; onReject: (input: { reason?: string; correctedArgs: Args }) => Promise<unknown> }

/** Rejects, and hands the agent the arguments that the approver would accept. */
export function CorrectButton({ story, onReject }: CorrectProps) {
  const original = JSON.stringify(story.args ?? {}, null, 2)
  const [text, setText] = useState(original)

  function send(form: FormData) {
    const parsed = Args.safeParse(parseStrictJson(text))
    if (!parsed.success) throw new Error('The arguments must be a JSON object.')
    return onReject({ reason: reasonIn(form), correctedArgs: parsed.data })
  }

  return (
    <ConfirmDialog
      wide
      title="Reject with corrected arguments"
      description="Nothing runs now. The agent gets your version and may ask again with it, which is a new decision. Values that the policy redacts are not passed on."
      trigger={
        <Button variant="ghost" icon={<PencilLine />} className="px-2 sm:h-9">
          Correct
        </Button>
      }
      confirmLabel="Reject and send"
      onConfirm={send}
    >
      <Field label="Corrected arguments">
        <Textarea
          rows={8}
          spellCheck={false}
          className="font-mono sm:text-xs"
          value={text}
          onChange={(event) => setText(event.target.value)}
        />
      </Field>
      {text !== original && <TextDiff before={original} after={text} context={1} />}
      <ReasonField hint="The agent is told." />
    </ConfirmDialog>
  )
}
