import { homedir } from 'node:os'
import { join, resolve } from 'node:path'

export const defaultHomePath = () => join(homedir(), '.leasegate')

/** The folder for data, secrets and downloaded tools. */
export const homePath = () => (process.env.LEASEGATE_HOME ? resolve(process.env.LEASEGATE_HOME) : defaultHomePath())

/** @param {string} [home] */
export const toolsPath = (home = homePath()) => join(home, 'tools')
