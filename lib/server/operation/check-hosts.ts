import { STALE_AFTER_MS } from "@/lib/protocol/order";
import type { Tx } from "@/lib/server/core/database/database";
import type { Host } from "@/lib/server/core/database/generated/client";
import type { LiveHosts } from "@/lib/server/hosts/desk/live-hosts";
import { about, ago, type Check } from "./checks";

/** The time of a host's last report is stored twice a minute. */
const STORED_WITHIN_MS = 60_000;
/** A fault that lasts is met again and again, so an older one has been mended. */
const RECENT_MS = 2 * 60_000;

const CONSOLE = "Run motorpool_status in that game server's console";

interface Situation {
  isRunning: boolean;
  liveHosts?: LiveHosts;
  now: number;
}

export async function checkHosts(tx: Tx, situation: Situation): Promise<Check[]> {
  const hosts = await tx.host.findMany({ where: { removedAt: null, demo: false }, orderBy: { name: "asc" } });
  if (hosts.length === 0)
    return [about("Game servers").warn("None of your own is registered.", "Add one on the Game servers page.")];
  const { epoch } = await tx.changeCounter.findFirstOrThrow();
  return hosts.map((host) => checkHost(host, epoch, situation));
}

function checkHost(host: Host, epoch: string, { isRunning, liveHosts, now }: Situation): Check {
  const { pass, warn, fail } = about(`Game server ${host.name}`);
  if (host.keyHash === null)
    return warn("Its key is revoked.", "Give it a new key, or remove it, on the Game servers page.");

  const seenAt = liveHosts?.get(host.id)?.progress.receivedAt ?? host.lastSeenAt?.getTime();
  const last = seenAt === undefined ? "No report is on record" : `Last reported ${ago(seenAt, now)}`;
  if (!isRunning) return warn(`${last}.`, "It cannot report until Motorpool is started.");

  const isRecent = (at: Date | null): at is Date => at !== null && now - at.getTime() < RECENT_MS;
  // A game that is refused tries ever more seldom.
  if (isRecent(host.refusedAt) || (host.refusedAt && +host.refusedAt > (seenAt ?? 0) + STORED_WITHIN_MS))
    return fail(`Refused ${ago(host.refusedAt!, now)}: ${host.refusal}`, `Mend that in the game. ${CONSOLE} for more.`);
  if (seenAt === undefined) return warn(`${last}.`, `Give the game its key and this address. ${CONSOLE}.`);
  if (now - seenAt > (liveHosts ? STALE_AFTER_MS : STORED_WITHIN_MS))
    return fail(`${last}.`, `Check that it is running. ${CONSOLE}. If it is retired, revoke its key.`);
  if (isRecent(host.notedAt))
    return warn(
      `Part of its reports is left out: ${(host.notes as string[])[0]}`,
      "The Game servers page lists it all.",
    );
  if (host.fetchedEpoch !== epoch && !host.simulated)
    return warn(`${last}, but it has not fetched the fleet, so it knows of no grant.`, `${CONSOLE}.`);
  return pass(`${last}.`);
}
