export { receiptDownload as GET } from '@/features/history/downloads.ts'
