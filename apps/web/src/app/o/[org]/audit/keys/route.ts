export { keysDownload as GET } from '@/features/history/downloads.ts'
