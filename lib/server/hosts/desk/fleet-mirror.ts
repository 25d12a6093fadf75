import { LEVEL_FOR_SEAT, satisfies, type Level, type Seat } from "@/lib/access/levels";
import type { Sighted } from "@/lib/api/contract/desk";
import type { FleetLookup } from "@/lib/diagnosis/diagnose";
import { attachedSeat, type Occupant } from "@/lib/diagnosis/occupants";
import type { ReportedVehicle } from "@/lib/diagnosis/report";
import type { Offsets } from "@/lib/vehicle/offsets";
import { CURRENT_ACCESS } from "@/lib/server/fleet/access/current";
import type { App } from "@/lib/server/app";
import type { Db } from "@/lib/server/core/database/database";
import { table } from "@/lib/server/core/database/sql";
import { readLaidOutVehicles, type LaidOutVehicle } from "@/lib/server/hosts/vehicle-layouts";
import { RESYNC } from "@/lib/server/core/live/bus";
import { CHANGE } from "@/lib/server/core/live/events";
import { perApp } from "@/lib/server/per-app";
import { Mirror } from "./mirror";

interface KnownCharacter {
  name: string;
  steamId: string | null;
}

interface Held {
  level: Level;
  until: Date | null;
}

/** No id holds a NUL. */
const pairOf = (who: string, vehicle: string): string => `${who}\0${vehicle}`;

async function readAccess(db: Db, pairs: string[]): Promise<Map<string, Held[]>> {
  const asked = pairs.map((pair) => pair.split("\0")).map(([who, vehicle]) => ({ who, vehicle }));
  const rows = await db.$queryRaw<(Held & { who: string; vehicle: string })[]>`
    SELECT who, vehicle, a.level::text, a."expiresAt" AS until
    FROM ${table(asked, "who text, vehicle text")},
      LATERAL (SELECT * FROM ${CURRENT_ACCESS} a WHERE a."characterId" = who AND a."vehicleId" = vehicle OFFSET 0) a`;
  const held = new Map(pairs.map((pair): [string, Held[]] => [pair, []]));
  for (const { who, vehicle, level, until } of rows) held.get(pairOf(who, vehicle))!.push({ level, until });
  return held;
}

/** What the fleet knows of the ids in reports, at most a report or two behind the database. */
export class FleetMirror implements FleetLookup {
  readonly characters: Mirror<KnownCharacter>;
  readonly vehicles: Mirror<LaidOutVehicle>;
  private readonly access: Mirror<Held[]>;

  constructor({ db, bus }: App) {
    this.characters = new Mirror(async (ids) => {
      const select = { id: true, name: true, steamId: true };
      const rows = await db.character.findMany({ where: { id: { in: ids } }, select });
      return new Map(rows.map((row) => [row.id, row]));
    });
    this.vehicles = new Mirror(
      async (ids) => new Map((await readLaidOutVehicles(db, ids)).map((row) => [row.id, row])),
    );
    this.access = new Mirror((pairs) => readAccess(db, pairs));
    for (const channel of [CHANGE, RESYNC])
      bus.subscribe(channel, () => this.mirrors.forEach((mirror) => mirror.invalidate()));
  }

  private get mirrors(): Mirror<unknown>[] {
    return [this.characters, this.vehicles, this.access];
  }

  mayEnter(who: string, vehicle: string, seat: Seat): boolean | undefined {
    const facts = [
      this.characters.get(who),
      this.vehicles.get(vehicle),
      this.access.get(pairOf(who, vehicle)),
    ] as const;
    if (facts.includes(undefined)) return undefined;
    return facts[2]!.some(
      ({ level, until }) => satisfies(level, LEVEL_FOR_SEAT[seat]) && (!until || +until > Date.now()),
    );
  }

  offsetsOf(vehicle: string): Offsets | undefined {
    return this.vehicles.get(vehicle)?.offsets ?? undefined;
  }

  character(id: string, reportedName?: string): Sighted {
    const known = this.characters.get(id);
    return { id, name: known?.name ?? (reportedName || id), known: Boolean(known) };
  }

  vehicle(id: string): Sighted {
    const known = this.vehicles.get(id);
    return { id, name: known?.plate ?? id, known: Boolean(known) };
  }

  /** For staff, who unlike a host can wait for the database. */
  async learn(occupants: Occupant[], vehicles: Pick<ReportedVehicle, "id">[]): Promise<void> {
    const seated = occupants.filter(attachedSeat).map(({ character }) => pairOf(character.id, character.pawn!.parent!));
    const parents = occupants.flatMap(({ character }) => character.pawn?.parent ?? []);
    await Promise.all([
      this.characters.fetch(occupants.map(({ character }) => character.id)),
      this.vehicles.fetch([...vehicles.map(({ id }) => id), ...parents]),
      this.access.fetch(seated),
    ]);
  }

  /** Also mends what a change announced by nobody, because its instance died, has left behind. */
  sweep(): void {
    for (const mirror of this.mirrors) {
      mirror.sweep();
      mirror.invalidate();
    }
  }
}

export const fleetMirrorOf = perApp((app) => new FleetMirror(app));
