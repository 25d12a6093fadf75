import { randomUUID } from "node:crypto";
import type { FindingCode } from "@/lib/diagnosis/findings";
import { cutFrames } from "@/lib/diagnosis/recording/cut";
import { failedExitIn } from "@/lib/diagnosis/recording/failed-exit";
import { RECORDING_LIMITS } from "@/lib/diagnosis/recording/recording";
import { HISTORY_KEPT_AT_MOST_MS, type Snapshot } from "@/lib/diagnosis/recording/report-history";
import { STALE_AFTER_MS } from "@/lib/protocol/order";
import { executeUnaudited, type Tx } from "@/lib/server/core/database/database";
import type { FindingRecord } from "@/lib/server/core/database/generated/client";
import { sql, table } from "@/lib/server/core/database/sql";
import type { Desk } from "@/lib/server/hosts/desk/desk";
import { compress, type Contents, type StoredExit } from "./stored";

const { beforeMs, afterMs, megabytes } = RECORDING_LIMITS;

/** How much later than its start a finding's record can reach the database, once that answers. */
const SAVED_WITHIN_MS = 20_000;
/** An instance that has only part of the minute leaves the others this long to save the whole. */
const YIELD_MS = 4000;
const SAVED_AT_ONCE = 20;

const COLUMNS = `id text, "characterId" text, "startedAt" timestamptz, "hostId" text, code text, simulated boolean,
  data text, size int, "modelId" text, exit jsonb`;

export interface Take extends Contents {
  exit: StoredExit | null;
}

function snapshotsOf({ liveHosts }: Desk, { hostId, bootId, startedAt }: FindingRecord): Snapshot[] {
  const history = liveHosts.get(hostId)?.history;
  return history?.between(+startedAt - beforeMs, +startedAt + afterMs, bootId) ?? [];
}

/** A finding's recording as far as this instance has it in memory. */
export async function takeFromMemory(desk: Desk, record: FindingRecord): Promise<Take | null> {
  const { characterId: who, code, vehicleId, startedAt } = record;
  const frames = cutFrames(snapshotsOf(desk, record), who, +startedAt);
  if (frames.length === 0) return null;

  const ids = new Set(frames.flatMap(({ report }) => report.vehicles.map(({ id }) => id)));
  await desk.fleet.vehicles.fetch(ids);
  const vehicles = Array.from(ids, (id) => {
    const { model, offsets = null } = desk.fleet.vehicles.get(id) ?? {};
    return { id, modelId: model?.id ?? null, offsets };
  });

  const failed = failedExitIn(frames, { who, code: code as FindingCode, vehicle: vehicleId });
  if (!failed) return { frames, vehicles, exit: null };
  const { id, angles, offsets: reported } = failed.vehicle;
  const offset = (reported ?? vehicles.find((it) => it.id === id)!.offsets)?.exitOffset ?? null;
  const exit = { at: failed.at, vehicle: id, angles, offset, isReported: Boolean(reported), seenAt: failed.seenAt };
  return { frames, vehicles, exit };
}

/**
 * Gives each new record its recording, once the seconds after it have passed. Every instance has every report, so any can
 * do it, and the first to save wins. Reports are answered between one recording and the next.
 */
export async function saveRecordings(desk: Desk, now: number, { isStopping = false } = {}): Promise<void> {
  const hosts = desk.liveHosts.all();
  if (hosts.length === 0) return;
  const unrecorded = await desk.db.findingRecord.findMany({
    where: { startedAt: { gt: new Date(now - HISTORY_KEPT_AT_MOST_MS) }, recording: null },
    orderBy: [{ simulated: "asc" }, { startedAt: "asc" }],
  });
  const due = unrecorded.filter((record) => {
    const [first] = snapshotsOf(desk, record);
    if (!first) return false;
    const isShort = first.at > +record.startedAt - beforeMs + STALE_AFTER_MS;
    return isStopping || now >= +record.startedAt + afterMs + (isShort ? YIELD_MS : 0);
  });
  for (let start = 0; start < due.length; start += SAVED_AT_ONCE)
    await save(desk, due.slice(start, start + SAVED_AT_ONCE));
  for (const [, { history }] of hosts) history.forgetBefore(now - SAVED_WITHIN_MS - beforeMs);
}

async function save(desk: Desk, records: FindingRecord[]): Promise<void> {
  const rows = [];
  for (const record of records) {
    const take = await takeFromMemory(desk, record);
    if (!take) continue;
    const { characterId, startedAt, hostId, code, simulated } = record;
    const { exit, vehicles } = take;
    const modelId = vehicles.find(({ id }) => id === exit?.vehicle)?.modelId;
    const data = await compress(take);
    const key = { characterId, startedAt, hostId, code };
    rows.push({ id: randomUUID(), ...key, simulated, data: data.toString("base64"), size: data.length, modelId, exit });
  }
  const given = table(rows, COLUMNS);
  await executeUnaudited(
    desk.db,
    "Recording",
    (recordings) => sql`
    INSERT INTO ${recordings} (id, "characterId", "startedAt", "hostId", code, simulated, data, size, "modelId", exit)
    SELECT given.id, "characterId", "startedAt", "hostId", code, given.simulated, decode(data, 'base64'), size,
      given."modelId", exit
    FROM ${given} JOIN "FindingRecord" USING ("characterId", "startedAt", "hostId", code)
    ON CONFLICT DO NOTHING`,
  );
}

/** Deletes the oldest recordings that are over the cap. Their findings stay. */
export async function trimRecordings(tx: Tx, caps: Record<"real" | "simulated", number> = megabytes): Promise<void> {
  await executeUnaudited(
    tx,
    "Recording",
    (recordings) => sql`
    DELETE FROM ${recordings} WHERE id IN (
      SELECT id FROM (
        SELECT id, simulated, sum(size) OVER (PARTITION BY simulated ORDER BY "startedAt" DESC, id) AS total
        FROM ${recordings}
      ) newer
      WHERE total > 1e6 * CASE WHEN simulated THEN ${caps.simulated}::float ELSE ${caps.real}::float END)`,
  );
}
