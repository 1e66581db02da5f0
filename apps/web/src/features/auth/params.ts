import { localPath } from '@leasegate/identity/rules'

export type QueryProps = { searchParams: Promise<Record<string, string | string[] | undefined>> }

/** The query parameters that the sign-in pages share. `next` never leads off this site. */
export async function readParams({ searchParams }: QueryProps) {
  const params = await searchParams
  const read = (name: string): string => [params[name]].flat()[0] ?? ''
  return { next: localPath(read('next')), token: read('token'), error: read('error'), again: 'again' in params }
}
