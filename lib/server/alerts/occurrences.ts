// What is worth an alert. It is read from what the desk and the backups hold anyway, so no report waits for it.
import { isWaiting, type AlertEvent, type Thresholds } from "@/lib/api/alert-events";
import type { BackupStatus } from "@/lib/api/contract/backups";
import type { QueueItem } from "@/lib/api/contract/desk";
import type { Alert } from "@/lib/api/contract/webhooks";
import { CALLED, FINDING_CODES, SEVERITY } from "@/lib/diagnosis/findings";
import { explainFinding } from "@/lib/diagnosis/wording";
import { isStale } from "@/lib/protocol/order";
import type { Host, HostCommand, Prisma } from "@/lib/server/core/database/generated/client";
import { columnsOf, computed, pick, select } from "@/lib/server/core/database/select";
import { instant, sql, texts } from "@/lib/server/core/database/sql";
import { counted } from "@/lib/server/fleet/wording";
import type { Desk } from "@/lib/server/hosts/desk/desk";
import { registeredHosts } from "@/lib/server/hosts/desk/registered-hosts";
import type { Occurrence } from "./outbox";

const MINUTE_MS = 60_000;
const HOUR_MS = 60 * MINUTE_MS;
const DAY_MS = 24 * HOUR_MS;
/** Someone who gets stuck again this soon after an alert, or in a second way, is no news. */
const SAME_PLAYER_MS = 10 * MINUTE_MS;

const TRAPPING_CODES = FINDING_CODES.filter((code) => SEVERITY[code] === "stuck");

export interface Sources {
  desk: Desk;
  backups: { status(): Promise<BackupStatus> };
}

interface Wishes extends Thresholds {
  events: string[];
  simulated: boolean;
}

interface Times {
  now: number;
  /** Rescues that ended before this are not looked at. */
  since: number;
  /** When this instance last began to listen. */
  awakeSince: number;
}

type Found = Omit<Occurrence, "alert"> & Omit<Alert, "event" | "at"> & { at: number };
type Finder = (sources: Sources, wishes: Wishes, times: Times) => Promise<Found[]>;

const FINDERS: Record<AlertEvent, Finder> = {
  "player.waiting": waitingPlayers,
  "rescue.failed": failedRescues,
  "rescue.automatic": automaticRescues,
  "host.silent": silentHosts,
  "backup.failed": failedBackups,
  "model.trapping": trappingModels,
};

/** All that is so now, whether or not the webhook has been told. */
export async function findOccurrences(sources: Sources, wishes: Wishes, times: Times): Promise<Occurrence[]> {
  const occurrences: Occurrence[] = [];
  for (const event of wishes.events as AlertEvent[]) {
    for (const { subject, repeatSince, at, ...alert } of await FINDERS[event](sources, wishes, times)) {
      if (alert.simulated && !wishes.simulated) continue;
      const dated = { event, at: new Date(at).toISOString(), ...alert };
      occurrences.push({ subject: `${event} ${subject}`, repeatSince, alert: dated });
    }
  }
  return occurrences;
}

function inspectorPath(hostId: string, characterId: string): string {
  return `/desk?${new URLSearchParams({ on: hostId, who: characterId })}`;
}

function lengthOf(ms: number): string {
  if (ms < 2 * MINUTE_MS) return counted(Math.floor(ms / 1000), "second");
  return ms < 2 * HOUR_MS ? counted(Math.floor(ms / MINUTE_MS), "minute") : counted(Math.floor(ms / HOUR_MS), "hour");
}

function causeOf({ character, vehicle, code, cause, seat }: QueueItem): string {
  const finding = { who: character.id, vehicle: vehicle?.id ?? null, code, cause, seat };
  return explainFinding(finding, { character: () => character.name, vehicle: () => vehicle!.name }).cause;
}

/** Only on hosts that are reporting: of the others nobody knows who still waits. */
async function waitingPlayers({ desk }: Sources, { waitingSeconds }: Wishes, { now }: Times): Promise<Found[]> {
  const found: Found[] = [];
  for (const { ref, live, age } of await registeredHosts(desk)) {
    if (!live || isStale(0, age!)) continue;
    const { simulated, ...host } = ref;
    const waiting = live.shown.queue.filter(isWaiting);
    for (const id of new Set(waiting.map(({ character }) => character.id))) {
      const own = waiting.filter(({ character }) => character.id === id);
      const since = Math.min(...own.map((finding) => finding.since));
      if (now - since < waitingSeconds * 1000) continue;
      const worst = own[0]!;
      const { name } = worst.character;
      const call = own.some(({ code }) => code === CALLED)
        ? await desk.db.helpCall.findFirst({ where: { hostId: host.id, characterId: id, endedAt: null } })
        : null;
      found.push({
        subject: `${host.id} ${id}`,
        repeatSince: Math.min(since, now - SAME_PLAYER_MS),
        at: now,
        title: `${name} needs help on ${host.name}`,
        text: `${causeOf(worst)} They have waited for ${lengthOf(now - since)}.${call?.text ? ` They say: “${call.text}”` : ""}`,
        path: inspectorPath(host.id, id),
        simulated,
        host,
        character: { id, name },
        callId: call?.id,
      });
    }
  }
  return found;
}

type Ended = HostCommand & { host: Host };

async function endedRescues(
  desk: Desk,
  where: Prisma.HostCommandWhereInput,
  since: number,
  word: (rescue: Ended, name: string) => Pick<Alert, "title" | "text">,
): Promise<Found[]> {
  const rescues = await desk.db.hostCommand.findMany({
    where: { ...where, endedAt: { gte: new Date(since) } },
    include: { host: true },
    orderBy: { endedAt: "asc" },
  });
  if (rescues.length === 0) return [];
  const ids = rescues.map(({ characterId }) => characterId);
  const [players] = await Promise.all([
    desk.db.reportedPlayer.findMany({ where: { characterId: { in: ids } } }),
    desk.fleet.characters.fetch(ids),
  ]);
  return rescues.map((rescue) => {
    const { id, host, characterId, simulated, endedAt } = rescue;
    const reported =
      desk.liveHosts.get(host.id)?.occupants.get(characterId)?.character.name ??
      players.find((player) => player.characterId === characterId && player.hostId === host.id)?.name;
    const { name } = desk.fleet.character(characterId, reported ?? undefined);
    return {
      subject: id,
      repeatSince: 0,
      at: +endedAt!,
      ...word(rescue, name),
      path: inspectorPath(host.id, characterId),
      simulated,
      host: { id: host.id, name: host.name },
      character: { id: characterId, name },
    };
  });
}

function failedRescues({ desk }: Sources, _: Wishes, { since }: Times): Promise<Found[]> {
  return endedRescues(desk, { status: { in: ["failed", "expired"] } }, since, (rescue, name) => ({
    title: `${rescue.kind === "rescue" ? "The rescue of" : "Freeing the seat of"} ${name} on ${rescue.host.name} failed`,
    text: `${rescue.detail ?? ""} Sent by ${rescue.sentBy}.`.trim(),
  }));
}

function automaticRescues({ desk }: Sources, _: Wishes, { since }: Times): Promise<Found[]> {
  const where = {
    rule: { not: null },
    status: { in: ["confirmed", "unconfirmed"] },
  } satisfies Prisma.HostCommandWhereInput;
  return endedRescues(desk, where, since, ({ kind, status, host, reason, detail }, name) => {
    const [done, tried] =
      kind === "rescue" ? ["rescued", "sent a rescue for"] : ["freed the seat of", "asked to free the seat of"];
    return status === "confirmed"
      ? { title: `A rule ${done} ${name} on ${host.name}`, text: `${reason} A later report confirms it.` }
      : { title: `A rule ${tried} ${name} on ${host.name}`, text: `${reason} ${detail ?? ""}`.trim() };
  });
}

/** Time in which Motorpool was not listening is not held against a host, and one that was long gone is no news. */
async function silentHosts({ desk }: Sources, { silentMinutes }: Wishes, { now, awakeSince }: Times): Promise<Found[]> {
  const limit = silentMinutes * MINUTE_MS;
  if (now - awakeSince < limit) return [];
  return (await registeredHosts(desk)).flatMap(({ row, ref: { simulated, ...host }, age: ageHere }) => {
    if (ageHere === null || row.keyHash === null) return [];
    // Another instance may have heard what this one missed.
    const age = Math.min(ageHere, now - (row.lastSeenAt?.getTime() ?? 0));
    if (age < limit || age > limit + DAY_MS) return [];
    return {
      subject: host.id,
      repeatSince: now - age,
      at: now,
      title: `${host.name} has gone silent`,
      text: `It has sent no report for ${lengthOf(age)}. Until it does, nobody on it can be seen or rescued.`,
      path: "/hosts",
      simulated,
      host,
    };
  });
}

async function failedBackups({ backups }: Sources, _: Wishes, { now }: Times): Promise<Found[]> {
  const { daily, copy } = await backups.status();
  const jobs = [
    ["daily", daily, "The daily backup failed"],
    ["copy", copy, "Copying the backups to the second folder failed"],
  ] as const;
  return jobs.flatMap(([subject, job, title]) => {
    if (!job?.failing) return [];
    const workedAt = job.lastSuccess && Date.parse(job.lastSuccess.at);
    const worked = workedAt === null ? "It has not worked yet." : `It last worked ${lengthOf(now - workedAt)} ago.`;
    return {
      subject,
      repeatSince: Math.max(workedAt ?? 0, now - DAY_MS),
      at: Date.parse(job.lastFailure!.at),
      title,
      text: `${worked} The cause: ${job.lastFailure!.cause}`,
      path: "/settings",
      simulated: false,
    };
  });
}

async function trappingModels({ desk }: Sources, { trappedPeople }: Wishes, { now }: Times): Promise<Found[]> {
  const [f, m] = [columnsOf("FindingRecord", "f"), columnsOf("VehicleModel", "m")];
  const people = computed<number>(sql`count(DISTINCT ${f.characterId})::int`);
  const rows = await select(
    desk.db,
    { ...pick(m, "id", "name"), ...pick(f, "simulated"), people },
    sql`FROM "FindingRecord" f JOIN "VehicleModel" m ON ${m.id} = ${f.modelId} AND ${m.removedAt} IS NULL
      WHERE ${f.startedAt} > ${instant(new Date(now - HOUR_MS))} AND ${f.code} = ANY(${texts(TRAPPING_CODES)})
      GROUP BY ${m.id}, ${f.simulated} HAVING ${people} >= ${trappedPeople}`,
  );
  return rows.map(({ id, name, simulated, people }) => ({
    subject: `${id} ${simulated}`,
    repeatSince: now - DAY_MS,
    at: now,
    title: `The model ${name} keeps trapping people`,
    text: `${people} people got stuck in one, or on leaving one, in the last hour. Its page shows the findings.`,
    path: `/models/${encodeURIComponent(id)}`,
    simulated,
    model: { id, name },
  }));
}
