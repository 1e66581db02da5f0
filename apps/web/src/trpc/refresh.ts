import { useQueryClient } from '@tanstack/react-query'

/** Mutation options that read everything on the page again once the change has been made. */
export function useRefresh(): { onSuccess: () => Promise<void> } {
  const queryClient = useQueryClient()
  return { onSuccess: () => queryClient.invalidateQueries() }
}
