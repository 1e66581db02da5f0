'use client'

import { MIN_PASSWORD_LENGTH } from '@leasegate/identity/rules'
import { useMutation } from '@tanstack/react-query'
import { type ReactNode, useSyncExternalStore } from 'react'
import { Button, Field, Input, Notice } from '@/ui'

export type Fields = Record<string, string>

const fieldsOf = (form: FormData): Fields => Object.fromEntries(form) as Fields

const never = () => () => {}

/** False until scripts run. A press before that would be lost, which is likely on a phone with a slow line. */
function useReady(): boolean {
  return useSyncExternalStore(
    never,
    () => true,
    () => false,
  )
}

type FormProps = { label: string; onSubmit: (fields: Fields) => Promise<unknown>; children?: ReactNode }

export function Form({ label, onSubmit, children }: FormProps) {
  const submit = useMutation({ mutationFn: onSubmit })
  const ready = useReady()
  return (
    <form
      method="post"
      className="flex flex-col gap-4"
      onSubmit={(event) => {
        event.preventDefault()
        submit.mutate(fieldsOf(new FormData(event.currentTarget)))
      }}
    >
      {children}
      {submit.error && <Notice tone="danger">{submit.error.message}</Notice>}
      <Button type="submit" variant="primary" size="lg" disabled={!ready} loading={submit.isPending}>
        {label}
      </Button>
    </form>
  )
}

type MethodProps = { icon?: ReactNode; onClick: () => Promise<unknown>; children: ReactNode }

/** A way to sign in that needs no fields. */
export function MethodButton({ icon, onClick, children }: MethodProps) {
  const start = useMutation({ mutationFn: onClick })
  const ready = useReady()
  return (
    <>
      <Button size="lg" icon={icon} disabled={!ready} loading={start.isPending} onClick={() => start.mutate()}>
        {children}
      </Button>
      {start.error && <Notice tone="danger">{start.error.message}</Notice>}
    </>
  )
}

export function EmailField() {
  return (
    <Field label="Email">
      <Input name="email" type="email" autoComplete="username" autoCapitalize="none" required />
    </Field>
  )
}

export function NameField() {
  return (
    <Field label="Your name">
      <Input name="name" autoComplete="name" maxLength={100} required />
    </Field>
  )
}

export function NewPasswordField({ label = 'Password' }: { label?: string }) {
  return (
    <Field label={label} hint={`At least ${MIN_PASSWORD_LENGTH} characters.`}>
      <Input name="password" type="password" autoComplete="new-password" minLength={MIN_PASSWORD_LENGTH} required />
    </Field>
  )
}
