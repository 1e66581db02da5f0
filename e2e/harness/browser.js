import { existsSync } from 'node:fs'
import { onPath } from '../../apps/cli/bootstrap/run.js'

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable']
const MAC_CHROME = '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome'

/** Undefined leaves the choice to Playwright, which uses the browser it has downloaded. */
export const findChromium = () =>
  process.env.LEASEGATE_CHROMIUM || [...NAMES.flatMap(onPath), MAC_CHROME].find((path) => existsSync(path))

export const launchOptions = () => ({
  executablePath: findChromium(),
  args: ['--disable-quic', '--disable-background-networking', '--disable-component-update', '--disable-sync'],
})
