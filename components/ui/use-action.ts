import { useMutation, useQueryClient, type UseMutationResult } from "@tanstack/react-query";
import { useEffect, useRef } from "react";
import { toast } from "sonner";
import { errorText } from "./error-text";

/**
 * Runs a change, then refreshes what the page shows without waiting to hear of it from the server. The caller shows a
 * failure, unless it has gone by then, as a dialog has after Esc.
 */
export function useAction<Input = void>(
  act: (input: Input) => unknown,
  onDone?: () => void,
): UseMutationResult<unknown, Error, Input> {
  const client = useQueryClient();
  const isShown = useRef(false);
  useEffect(() => {
    isShown.current = true;
    return () => void (isShown.current = false);
  }, []);

  return useMutation({
    mutationFn: async (input) => act(input),
    onSuccess: () => onDone?.(),
    onError: (error) => {
      if (!isShown.current) toast.error(errorText(error), { duration: Infinity, closeButton: true });
    },
    onSettled: () => void client.invalidateQueries(),
  });
}
