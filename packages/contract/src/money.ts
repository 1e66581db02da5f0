/** With a currency, a cost counts its smallest unit: 12000 is "$120.00", or "¥12,000". */
export function formatCost(cost: number, currency?: string, notation?: 'compact'): string {
  if (!currency) return cost.toLocaleString('en-US', { notation })
  const money = { style: 'currency', currency } as const
  const digits = new Intl.NumberFormat('en-US', money).resolvedOptions().maximumFractionDigits ?? 0
  return (cost / 10 ** digits).toLocaleString('en-US', { ...money, notation })
}
