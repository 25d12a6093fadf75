import { useMutation, useQueryClient, type UseMutationResult } from "@tanstack/react-query";

/** Runs a change, then refreshes what the page shows without waiting to hear of it from the server. */
export function useAction<Input = void>(
  act: (input: Input) => unknown,
  onDone?: () => void,
): UseMutationResult<unknown, Error, Input> {
  const client = useQueryClient();
  return useMutation({
    mutationFn: async (input) => act(input),
    onSuccess: () => onDone?.(),
    onSettled: () => void client.invalidateQueries(),
  });
}
