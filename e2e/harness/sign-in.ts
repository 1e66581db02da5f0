import type { Page } from '@playwright/test'

/** Uses a one-time link, as a person does. */
export async function signIn(page: Page, signInUrl: string): Promise<void> {
  await page.goto(signInUrl)
  await page.getByRole('button', { name: 'Continue' }).click()
  await page.waitForURL(/\/o\//)
}
