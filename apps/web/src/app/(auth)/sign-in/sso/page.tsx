import { type QueryProps, readParams } from '@/features/auth/params.ts'
import { SingleSignOn } from '@/features/auth/sign-in.tsx'

export const metadata = { title: 'Single sign-on' }

export default async function SingleSignOnPage(props: QueryProps) {
  const { next, again } = await readParams(props)
  return <SingleSignOn next={next} required={again} />
}
