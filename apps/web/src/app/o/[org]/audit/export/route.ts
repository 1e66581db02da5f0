export { logDownload as GET } from '@/features/history/downloads.ts'
