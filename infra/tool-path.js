// Installs the dependencies, and prints a PATH on which Node 24 and the pinned pnpm come first.
import { setUpCheckout } from './test-setup.js'

console.log((await setUpCheckout()).PATH)
