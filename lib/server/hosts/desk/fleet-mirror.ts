import { decide, type AccessFacts } from "@/lib/access/decide";
import { LEVEL_FOR_SEAT } from "@/lib/access/levels";
import type { Seat } from "@/lib/vehicle/seats";
import type { ReportedRef } from "@/lib/api/contract/desk";
import type { FleetLookup } from "@/lib/diagnosis/fleet-lookup";
import { attachedSeat, type Occupant } from "@/lib/protocol/occupants";
import type { ReportedVehicle } from "@/lib/protocol/report";
import type { Body } from "@/lib/space/body";
import type { Offsets } from "@/lib/vehicle/offsets";
import type { Store } from "@/lib/server/core/store";
import { readLaidOutVehicles, type LaidOutVehicle } from "@/lib/server/hosts/vehicle-layouts";
import { RESYNC } from "@/lib/server/core/live/bus";
import { CHANGE } from "@/lib/server/core/live/events";
import { pairOf, readAccessFacts } from "./access-facts";
import { BackgroundCache } from "./background-cache";

interface KnownCharacter {
  name: string;
  steamId: string | null;
}

/** Caches the fleet's data about the ids in reports, so that diagnosing one needs no query. It can lag by a report or two. */
export class FleetMirror implements FleetLookup {
  readonly characters: BackgroundCache<KnownCharacter>;
  readonly vehicles: BackgroundCache<LaidOutVehicle>;
  private readonly access: BackgroundCache<AccessFacts>;

  constructor({ db, bus }: Store) {
    this.characters = new BackgroundCache(async (ids) => {
      const select = { id: true, name: true, steamId: true };
      const rows = await db.character.findMany({ where: { id: { in: ids } }, select });
      return new Map(rows.map((row) => [row.id, row]));
    });
    this.vehicles = new BackgroundCache(
      async (ids) => new Map((await readLaidOutVehicles(db, ids)).map((row) => [row.id, row])),
    );
    this.access = new BackgroundCache((pairs) => readAccessFacts(db, pairs));
    for (const channel of [CHANGE, RESYNC])
      bus.subscribe(channel, () => this.caches.forEach((cache) => cache.invalidate()));
  }

  private get caches(): BackgroundCache<unknown>[] {
    return [this.characters, this.vehicles, this.access];
  }

  mayEnter(who: string, vehicle: string, seat: Seat): boolean | undefined {
    // All three are asked for before any is tested, so that they load together.
    const character = this.characters.get(who);
    const known = this.vehicles.get(vehicle);
    const facts = this.access.get(pairOf(who, vehicle));
    if (!character || !known || !facts) return undefined;
    return decide(facts, LEVEL_FOR_SEAT[seat], Date.now()).allowed;
  }

  offsetsOf(vehicle: string): Offsets | undefined {
    return this.vehicles.get(vehicle)?.offsets ?? undefined;
  }

  bodyOf(vehicle: string): Body | undefined {
    return this.vehicles.get(vehicle)?.body ?? undefined;
  }

  hasVehicle(id: string): boolean {
    return this.vehicles.get(id) !== undefined;
  }

  character(id: string, reportedName?: string): ReportedRef {
    const known = this.characters.get(id);
    return { id, name: known?.name ?? (reportedName || id), known: Boolean(known) };
  }

  vehicle(id: string): ReportedRef {
    const known = this.vehicles.get(id);
    return { id, name: known?.plate ?? id, known: Boolean(known) };
  }

  /** Waits until these are up to date. Requests from staff call it first; a host's report never waits. */
  async load(occupants: Occupant[], vehicles: Pick<ReportedVehicle, "id">[]): Promise<void> {
    const seated = occupants.filter(attachedSeat).map(({ character }) => pairOf(character.id, character.pawn!.parent!));
    const parents = occupants.flatMap(({ character }) => character.pawn?.parent ?? []);
    await Promise.all([
      this.characters.fetch(occupants.map(({ character }) => character.id)),
      this.vehicles.fetch([...vehicles.map(({ id }) => id), ...parents]),
      this.access.fetch(seated),
    ]);
  }

  /** Drops unused entries and reloads the rest, in case an instance died before it could announce a change. */
  sweep(): void {
    for (const cache of this.caches) {
      cache.sweep();
      cache.invalidate();
    }
  }
}
