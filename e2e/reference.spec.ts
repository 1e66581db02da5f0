import { expect, expectAccessible, test } from './harness/index.ts'

test('the API reference is public, and shows the fields that the gate checks', async ({ page }) => {
  await page.goto('/docs/api')
  await page.getByRole('searchbox').fill('settle')
  const settle = page.locator('#postActionsIdSettle')
  await settle.getByText('/v1/actions/{id}/settle').click()
  await expect(settle).toContainText('"succeeded" | "failed" | "unknown"')
  await expect(settle).toContainText('lg_receiver_')
  await expect(page.getByText('SETTLEMENT_CONFLICT', { exact: true }).last()).toBeVisible()
  await expect(page.getByText('/v1/agents', { exact: true })).toHaveCount(0)
  await expectAccessible(page)
})
