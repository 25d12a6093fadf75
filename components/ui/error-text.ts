import { messageOf } from "@/lib/api/errors";
import { withLocalTimes } from "./time-text";

/** An error as a sentence. `fetch` reports a lost connection as a TypeError, in words that help nobody. */
export function errorText(error: Error): string {
  return error instanceof TypeError ? messageOf(error) : withLocalTimes(error.message);
}
