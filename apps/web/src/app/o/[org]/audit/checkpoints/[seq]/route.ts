export { checkpointDownload as GET } from '@/features/history/downloads.ts'
