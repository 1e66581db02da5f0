/** The sandbox refused, before the workspace was changed. */
export class SandboxError extends Error {}
