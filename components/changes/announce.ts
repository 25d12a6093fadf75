import { toast } from "sonner";
import { getQueryClient } from "@/components/shell/query-client";
import { withLocalTimes } from "@/components/ui/time-text";
import { api } from "@/lib/api/client";
import type { Receipt } from "@/lib/api/contract/base";
import { messageOf } from "@/lib/api/errors";

const TIME_TO_READ_AND_ACT_MS = 12_000;

/** Says what a change did, and offers to undo it where that can be done. */
export function announce({ change, undoable, ...receipt }: Receipt): void {
  const summary = withLocalTimes(receipt.summary);
  if (change === null) toast(summary);
  else if (!undoable) toast.success(summary);
  else {
    const action = { label: "Undo", onClick: () => announceOutcome(api.audit.undo({ change })) };
    toast.success(summary, { action, duration: TIME_TO_READ_AND_ACT_MS });
  }
}

/** For a change made with one press, which has no dialog to show a refusal in. */
export function announceOutcome(outcome: Promise<Receipt | undefined>): void {
  outcome
    .then(
      (receipt) => receipt && announce(receipt),
      (error) => toast.error(withLocalTimes(messageOf(error)), { duration: TIME_TO_READ_AND_ACT_MS }),
    )
    .finally(() => getQueryClient().invalidateQueries());
}
