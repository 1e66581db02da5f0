import { Role } from '@leasegate/contract/access'
import { covers } from '@leasegate/identity/rules'

export const roleSummaries: Record<Role, string> = {
  owner: 'Everything, including single sign-on, export and deletion.',
  admin: 'Manages members, policy, agents, keys and integrations. Can approve.',
  approver: 'Approves, rejects, reconciles and revokes.',
  developer: 'Creates agents and their keys, and revokes. Cannot approve.',
  viewer: 'Reads everything, changes nothing.',
}

export const roleName = (role: Role): string => role.charAt(0).toUpperCase() + role.slice(1)

/** The roles that someone with the role `own` can give. */
export function RoleOptions({ own }: { own: Role }) {
  return Role.options
    .filter((role) => covers(own, role))
    .map((role) => (
      <option key={role} value={role}>
        {roleName(role)}
      </option>
    ))
}
