/** Shows pushed messages and opens their pages. It caches nothing, so no page outlives a sign-out. */
const source = `
addEventListener('install', () => skipWaiting())
addEventListener('activate', (event) => event.waitUntil(clients.claim()))

addEventListener('push', (event) => {
  const { title, body, url, tag } = event.data.json()
  event.waitUntil(registration.showNotification(title, { body, tag, icon: '/apple-icon.png', data: url }))
})

addEventListener('notificationclick', (event) => {
  event.notification.close()
  const url = event.notification.data
  event.waitUntil(
    clients.matchAll({ type: 'window' }).then((open) => open.find((tab) => tab.url === url)?.focus() ?? clients.openWindow(url)),
  )
})
`

export function GET(): Response {
  return new Response(source, { headers: { 'content-type': 'text/javascript; charset=utf-8' } })
}
