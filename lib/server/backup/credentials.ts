import type { Role } from "@/lib/access/roles";
import type {
  Account,
  ApiToken,
  Authenticator,
  Host,
  OneTimeLink,
  User,
} from "@/lib/server/core/database/generated/client";

/** A change that may have closed a way in. */
export interface Revocation {
  action: string;
  subjectId: string;
  at: string;
  /** Where it left a member of staff, for when a restore takes their row away. */
  member?: { roles: Role[]; isDisabled: boolean; isRemoved: boolean };
}

export type Member = User & { accounts: Account[]; links: OneTimeLink[]; authenticator: Authenticator | null };

/** Every way into Motorpool, and the record of those that were closed. */
export interface Credentials {
  users: Member[];
  tokens: (ApiToken & { user: User })[];
  hosts: Host[];
  requiresTwoStep: boolean;
  revocations: Revocation[];
}
