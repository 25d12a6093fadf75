import type { Role } from "@/lib/access/roles";
import type { Actor, Writer } from "./changes/write";

/** For a host, `id` and `name` are the host's, and it has no roles. */
export interface Caller extends Actor {
  kind: "session" | "token" | "command" | "host" | "nobody";
  roles: readonly Role[];
  sessionId?: string;
  /** For a token that may change nothing. */
  readOnly?: boolean;
  /** Two-step sign-in is required of them and is not set up. Until it is, they have no roles. */
  mustSetUpTwoStep?: boolean;
}

/** For a change whose rules depend on who asks for it. */
export type CallingWriter = Writer & { caller: Caller };
