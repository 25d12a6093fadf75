import { useMutation, useQueryClient, type UseMutationResult } from "@tanstack/react-query";
import { useEffect, useRef } from "react";
import { toast } from "sonner";
import { idempotencyKeys } from "@/lib/api/client";
import { statusOf } from "@/lib/api/errors";
import { errorText } from "./error-text";

/**
 * Runs a change, then refreshes what the page shows without waiting to hear of it from the server. The caller shows a
 * failure, unless it has gone by then, as a dialog has after Esc. Then `title` says what it was that failed.
 */
export function useAction<Input = void>(
  act: (input: Input) => unknown,
  onDone?: () => void,
  title?: string,
): UseMutationResult<unknown, Error, Input> {
  const client = useQueryClient();
  const isShown = useRef(false);
  useEffect(() => {
    isShown.current = true;
    // What is sent from a dialog that was opened anew is meant anew, even if it repeats an earlier request.
    idempotencyKeys.forget();
    return () => void (isShown.current = false);
  }, []);

  return useMutation({
    mutationFn: async (input) => act(input),
    onSuccess: () => onDone?.(),
    onError: (error) => {
      if (isShown.current) return;
      const outcome = (statusOf(error) ?? 500) < 500 ? "was refused" : "may have failed";
      toast.error(`${title ? `“${title}”` : "A change"} ${outcome}`, {
        description: errorText(error),
        duration: Infinity,
        closeButton: true,
        classNames: { closeButton: "order-last ml-auto" },
      });
    },
    onSettled: () => void client.invalidateQueries(),
  });
}
