import { Town } from "@/lib/sandbox/builders/town";
import { placeNear } from "@/lib/sandbox/builders/placement";
import type { Character } from "@/lib/sandbox/engine/entities";
import { Random } from "@/lib/sandbox/engine/random";
import type { World } from "@/lib/sandbox/engine/world";
import type { Action } from "@/lib/sandbox/scenario/schema";
import { ticksOf } from "@/lib/sandbox/scenario/time";
import { fleetOf } from "@/lib/sandbox/testing";
import { raise, type Vec3 } from "@/lib/space/vector";

export const PLAYERS = 24;
/** The one vehicle that every stage has. */
export const SHARED_VEHICLE = "car-0";
/** From the middle of a town on a plateau to the cliff. */
export const TO_THE_CLIFF = 5000;

/** Something that happens to a character. It yields the seconds to wait. */
export type Script = Generator<number, void>;

/** A simulated game server, on which scripts take over bots for a while. */
export class Stage {
  readonly town: Town;
  readonly world: World;
  readonly random: Random;
  /** The height of the town. One in four stands on a plateau, so that there is somewhere lower to fall to. */
  readonly height: number;
  /** Those whose lack of a pawn, or whose faint, the game is about to end by itself. */
  readonly passing = new Set<string>();
  /** The lift that each character is parented to. */
  readonly lifts = new Map<string, string>();
  private readonly playing = new Map<Character, { script: Script; wakeAt: number }>();

  constructor(seed: number) {
    this.random = Random.seeded(seed);
    const fleet = fleetOf(PLAYERS / 2).map((car) =>
      car.id === SHARED_VEHICLE ? car : { ...car, id: `${seed}-${car.id}` },
    );
    const rules = seed % 5 === 0 ? "hardened" : "as-shipped";
    this.town = new Town({ rules, seed, bots: PLAYERS, faultsPerHour: 0 }, fleet);
    this.world = this.town.simulation.world;
    this.height = seed % 4 === 0 ? Math.round(this.random.between(500, 3000)) : 0;
    if (this.height > 0) this.raiseTown();
  }

  apply(...actions: Action[]): void {
    for (const action of actions) this.town.apply(action);
  }

  isFree(who: Character): boolean {
    return !this.playing.has(who);
  }

  play(who: Character, script: Script): void {
    this.apply({ do: "stopBot", who: who.id });
    this.playing.set(who, { script, wakeAt: this.world.tick });
  }

  advance(seconds: number): void {
    const { world, playing } = this;
    for (let left = ticksOf(seconds); left > 0; left--) {
      for (const [who, part] of playing) {
        if (part.wakeAt > world.tick) continue;
        const { done, value } = part.script.next();
        if (done) this.release(who);
        else part.wakeAt = world.tick + ticksOf(value);
      }
      this.town.simulation.advance();
    }
  }

  /** Clear ground in town. */
  freePlace(): Vec3 {
    const { random } = this;
    return placeNear(this.world.scene, [random.between(-1400, 0), random.between(-900, 0), this.height]);
  }

  /** As staff would, and then back to town. */
  rescue({ id: who }: Character): void {
    this.apply({ do: "rescue", who }, { do: "teleport", who, position: this.freePlace() });
  }

  private release(who: Character): void {
    this.playing.delete(who);
    this.apply({ do: "startBot", who: who.id, seed: this.random.below(2 ** 24) });
  }

  private raiseTown(): void {
    const { world, height } = this;
    this.apply({
      do: "addObstacle",
      id: "plateau",
      center: [0, 0, height / 2],
      size: [2 * TO_THE_CLIFF, 2 * TO_THE_CLIFF, height],
    });
    for (const { id, transform } of world.vehicles.values())
      this.apply({ do: "placeVehicle", vehicle: id, position: raise(transform.position, height) });
    for (const who of world.characters.values()) {
      this.apply({ do: "teleport", who: who.id, position: raise(world.positionOf(who)!, height) });
      this.release(who);
    }
  }
}
