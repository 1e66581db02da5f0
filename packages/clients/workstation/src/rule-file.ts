// YAML and Zod take longer to load than the whole hook, so this module is bundled apart and loaded on a change.
import { type CodingRules, codingRulesSchema } from '@leasegate/coding/schema'
import { readYaml } from '@leasegate/expr/yaml'

export function parseRuleFile(path: string, source: string): CodingRules {
  const yaml = readYaml(source)
  const fault = (problem: { line: number; column: number; message: string } | undefined): Error =>
    new Error(`${path}:${problem?.line}:${problem?.column}: ${problem?.message}`)
  if (!yaml.ok) throw fault(yaml.problems[0])
  const { data, error } = codingRulesSchema.safeParse(yaml.value ?? {})
  if (data) return data
  const [issue] = error.issues
  const at = [...(issue?.path ?? []), ...(issue?.code === 'unrecognized_keys' ? issue.keys.slice(0, 1) : [])]
  throw fault({ ...yaml.locate(at), message: `${at.join('.') || 'the file'}: ${issue?.message}` })
}
