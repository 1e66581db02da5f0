/** Square brackets make a link in a SARIF message. */
export const sarifMessage = (text: string): object => ({ text: text.replace(/[\\[\]]/g, '\\$&') })

export const sarifLog = (rules: readonly object[], run: object): object => ({
  $schema: 'https://json.schemastore.org/sarif-2.1.0.json',
  version: '2.1.0',
  runs: [{ tool: { driver: { name: 'Leasegate', rules } }, ...run }],
})
