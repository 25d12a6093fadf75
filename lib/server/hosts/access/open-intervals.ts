import { decide, type AccessFacts, type Decision } from "@/lib/access/decide";
import { LEVELS, type Level } from "@/lib/access/levels";

const KINDS = [...LEVELS, "owner", "impound", "member"] as const;

export interface IntervalRow {
  /** The level of a grant, or what else it is. */
  kind: (typeof KINDS)[number];
  /** The vehicle, or for a membership the character. */
  on: string;
  characterId: string | null;
  groupId: string | null;
  expiresAt: number | null;
  isOpen: boolean;
}

export interface Rows {
  vehicles?: { id: string; name: string }[];
  characters?: { id: string; name: string }[];
  intervals?: IntervalRow[];
}

interface Holder {
  name: string;
  /** Two numbers for each open interval, its key and its expiry, so that a million take 16 MB. */
  packed: number[];
}

const OPEN = { from: 0, to: null };
/** What only explains a decision is not kept. */
const UNTOLD = { id: 0, since: 0, givenBy: "", impoundedBy: "", reason: "", ending: null, endedBy: null };

/** The ownerships, grants, memberships and impounds that have not ended, in as little memory as `decide` needs. */
export class OpenIntervals {
  private readonly vehicles = new Map<string, Holder>();
  private readonly characters = new Map<string, Holder>();
  private readonly characterNumbers = new Map<string, number>();
  private readonly groupNumbers = new Map<string, number>();

  apply({ vehicles = [], characters = [], intervals = [] }: Rows): void {
    for (const [holders, rows] of [
      [this.vehicles, vehicles],
      [this.characters, characters],
    ] as const)
      for (const { id, name } of rows) holders.set(id, { name, packed: holders.get(id)?.packed ?? [] });

    // No two open intervals share a key, so one that starts takes the place of one that ends.
    const changes = new Map<Holder, Map<number, number | null>>();
    for (const row of intervals) {
      const holder = (row.kind === "member" ? this.characters : this.vehicles).get(row.on)!;
      const expiries = changes.get(holder) ?? changes.set(holder, new Map()).get(holder)!;
      const key = this.granteeNumber(row) * KINDS.length + KINDS.indexOf(row.kind);
      if (row.isOpen) expiries.set(key, row.expiresAt ?? Infinity);
      else if (!expiries.has(key)) expiries.set(key, null);
    }
    for (const [holder, expiries] of changes) {
      const packed = holder.packed.filter((_, index, all) => !expiries.has(all[index - (index % 2)]!));
      for (const [key, expiry] of expiries) if (expiry !== null) packed.push(key, expiry);
      // A copy has no spare capacity.
      holder.packed = packed.slice();
    }
  }

  namesOf(characterId: string, vehicleId: string): { character?: string; vehicle?: string } {
    return { character: this.characters.get(characterId)?.name, vehicle: this.vehicles.get(vehicleId)?.name };
  }

  decide(characterId: string, vehicleId: string, level: Level, now: number): Pick<Decision, "allowed" | "heldLevel"> {
    const groups = new Set([...unpack(this.characters.get(characterId))].map(({ grantee }) => grantee));
    const self = this.characterNumbers.get(characterId);
    const facts: Required<Omit<AccessFacts, "removals">> = {
      ownerships: [],
      impounds: [],
      grants: [],
      memberships: [...groups].map((group) => ({ ...OPEN, groupId: String(group) })),
    };
    for (const { kind, grantee, expiresAt } of unpack(this.vehicles.get(vehicleId))) {
      if (kind === "impound") facts.impounds.push({ ...OPEN, ...UNTOLD });
      if (grantee !== self && !groups.has(grantee)) continue;
      const group = grantee === self ? null : { id: String(grantee), name: "" };
      if (kind === "owner") facts.ownerships.push({ ...OPEN, group });
      else facts.grants.push({ ...OPEN, ...UNTOLD, level: kind as Level, group, expiresAt });
    }
    const { allowed, heldLevel } = decide(facts, level, now);
    return { allowed, heldLevel };
  }

  /** Characters and groups are numbered from 1, in one series. An impound has neither. */
  private granteeNumber({ characterId, groupId }: IntervalRow): number {
    const [numbers, id] = groupId === null ? [this.characterNumbers, characterId] : [this.groupNumbers, groupId];
    if (id === null) return 0;
    if (!numbers.has(id)) numbers.set(id, this.characterNumbers.size + this.groupNumbers.size + 1);
    return numbers.get(id)!;
  }
}

function* unpack(holder?: Holder): Generator<Pick<IntervalRow, "kind" | "expiresAt"> & { grantee: number }> {
  const packed = holder?.packed ?? [];
  for (let index = 0; index < packed.length; index += 2) {
    const [key, expiry] = [packed[index]!, packed[index + 1]!];
    yield {
      kind: KINDS[key % KINDS.length]!,
      grantee: Math.floor(key / KINDS.length),
      expiresAt: expiry === Infinity ? null : expiry,
    };
  }
}
