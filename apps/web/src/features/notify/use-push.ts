import { useQuery } from '@tanstack/react-query'

const WORKER_URL = '/service-worker.js'

const BROWSERS = { 'Edg/': 'Edge', 'Firefox/': 'Firefox', 'Chrome/': 'Chrome', 'Safari/': 'Safari' }
const SYSTEMS = { iPhone: 'iPhone', iPad: 'iPad', Android: 'Android', Windows: 'Windows', Mac: 'Mac', Linux: 'Linux' }

const named = (names: Record<string, string>): string | undefined =>
  Object.entries(names).find(([mark]) => navigator.userAgent.includes(mark))?.[1]

function obstacle(): string | undefined {
  if (!isSecureContext) return 'Browsers allow push only on HTTPS or localhost.'
  if (!('PushManager' in window))
    return 'This browser has no push here. On an iPhone or iPad, choose Share, then Add to Home Screen, and open Leasegate from there.'
  if (Notification.permission === 'denied')
    return "Notifications are blocked for this site. Allow them in the browser's site settings."
  return undefined
}

async function readDevice(): Promise<{ obstacle?: string; fingerprint?: string }> {
  if (obstacle()) return { obstacle: obstacle() }
  const subscription = await (await navigator.serviceWorker.getRegistration())?.pushManager.getSubscription()
  if (!subscription) return {}
  const digest = await crypto.subtle.digest('SHA-256', new TextEncoder().encode(subscription.endpoint))
  return { fingerprint: Array.from(new Uint8Array(digest), (byte) => byte.toString(16).padStart(2, '0')).join('') }
}

/** What keeps this browser from getting push, or else which subscription it has. */
export const useDevice = () => useQuery({ queryKey: ['push-device'], queryFn: readDevice }).data

/** Call it straight from a click: browsers ask for permission only then. */
export async function subscribeDevice(applicationServerKey: string) {
  if ((await Notification.requestPermission()) !== 'granted')
    throw new Error('The browser was not allowed to show notifications.')
  await navigator.serviceWorker.register(WORKER_URL)
  const { pushManager } = await navigator.serviceWorker.ready
  const subscribe = () => pushManager.subscribe({ userVisibleOnly: true, applicationServerKey })
  const subscription = await subscribe().catch(async (error: Error) => {
    if (error.name !== 'InvalidStateError') throw error
    // The server's key has changed since this browser last subscribed.
    await (await pushManager.getSubscription())?.unsubscribe()
    return subscribe()
  })
  const { endpoint, keys } = subscription.toJSON() as { endpoint: string; keys: { p256dh: string; auth: string } }
  return { name: `${named(BROWSERS) ?? 'A browser'} on ${named(SYSTEMS) ?? 'this device'}`, endpoint, keys }
}
