import { isLetIn, WORKING_ADMINS } from "@/lib/server/core/accounts";
import type { Tx } from "@/lib/server/core/database/database";
import { counted } from "@/lib/server/fleet/wording";
import type { Credentials } from "./credentials";
import { readCredentials } from "./revocations";

const NAMED_IN_SUMMARY = 8;

/** What a restore did to who can get in. The audit entry holds all of it, and the summary the first few of each. */
export interface AccessChanges {
  stillRevoked: string[];
  noLongerWorking: string[];
  nowWorking: string[];
}

/** Each way in that works, by something that tells it from every other. */
function waysIn({ users, tokens, hosts }: Credentials): Map<string, string> {
  const ways = new Map<string, string>();
  for (const { id, name, roles } of users.filter((user) => isLetIn(user) && user.accounts.length > 0))
    for (const role of roles) ways.set(`${id} ${role}`, `${name} as ${role}`);
  for (const { hash, name, user } of tokens) if (isLetIn(user)) ways.set(hash, `${user.name}’s token “${name}”`);
  for (const { keyHash, keyHint, name } of hosts) if (keyHash) ways.set(keyHash, `${name}’s key ${keyHint}…`);
  return ways;
}

export async function accessChanges(tx: Tx, replaced: Credentials, stillRevoked: string[]): Promise<AccessChanges> {
  const [before, after] = [waysIn(replaced), waysIn(await readCredentials(tx))];
  const onlyIn = (these: Map<string, string>, others: Map<string, string>): string[] =>
    [...these].filter(([key]) => !others.has(key)).map(([, words]) => words);
  return { stillRevoked, noLongerWorking: onlyIn(before, after), nowWorking: onlyIn(after, before) };
}

function listed(heading: string, items: string[]): string | false {
  const unnamed = items.length - NAMED_IN_SUMMARY;
  const rest = unnamed > 0 ? `, and ${unnamed} more in the audit log` : "";
  return items.length > 0 && `${heading}: ${items.slice(0, NAMED_IN_SUMMARY).join(", ")}${rest}.`;
}

export async function summarise(
  tx: Tx,
  createdAt: string,
  laterChanges: number,
  { stillRevoked, noLongerWorking, nowWorking }: AccessChanges,
): Promise<string> {
  const hasAdmin = (await tx.user.count({ where: WORKING_ADMINS })) > 0;
  return [
    `Restored the backup of ${createdAt.slice(0, 16).replace("T", " ")} UTC.`,
    laterChanges > 0 && `It replaced data with ${counted(laterChanges, "later change")}.`,
    listed("Still revoked", stillRevoked),
    listed("No longer let in", noLongerWorking),
    listed("Now let in", nowWorking),
    hasAdmin ? "Everyone must sign in again." : "No admin can sign in: add one with the `user add` command.",
  ]
    .filter(Boolean)
    .join(" ");
}
