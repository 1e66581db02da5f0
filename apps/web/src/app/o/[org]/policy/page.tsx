export { EditorPage as default } from '@/features/policy/editor/editor-page.tsx'

export const metadata = { title: 'Policy' }
