export { type Backend, chooseBackend, type Limits } from './backends.ts'
export { SandboxError } from './error.ts'
export { type Execution, execute } from './execute.ts'
export { type Inputs, Stage, workspacePath } from './stage.ts'
