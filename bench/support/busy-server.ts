import type { Api } from "@/lib/api/contract";
import type { Report, ReportedCharacter, ReportedVehicle } from "@/lib/protocol/report";
import { OFFSETS } from "@/lib/diagnosis/testing";
import { add, type Vec3 } from "@/lib/space/vector";

export const PLAYERS = 128;
/** Each player walks for the first third of this many seconds, and drives for the rest. */
const ROUND = 30;

/** A full game server whose players all own a vehicle and keep moving. It is cheap enough to leave the CPU to Motorpool. */
export class BusyServer {
  private readonly players: { who: string; vehicle: string }[];

  constructor(private readonly number: number) {
    this.players = Array.from({ length: PLAYERS }, () => ({ who: crypto.randomUUID(), vehicle: crypto.randomUUID() }));
  }

  async upload(api: Api["host"]): Promise<void> {
    await api.uploadCharacters({
      characters: this.players.map(({ who }, index) => ({ id: who, name: `Player ${this.number}.${index}` })),
    });
    await api.uploadVehicles({
      vehicles: this.players.map(({ who, vehicle }, index) => ({
        id: vehicle,
        plate: `B${this.number}-${index}`,
        ownerId: who,
      })),
    });
  }

  /** With every optional fact. One ride in twenty ends with its driver as a ghost for five seconds. */
  report(time: number): Report {
    const vehicles: ReportedVehicle[] = [];
    const characters: ReportedCharacter[] = [];
    for (const [index, { who, vehicle }] of this.players.entries()) {
      const own = time + (index * ROUND) / PLAYERS;
      const [round, into] = [Math.floor(own / ROUND), own % ROUND];
      const drives = into >= ROUND / 3;
      const position: Vec3 = [tenth(3000 * Math.cos(own / 9 + index)), tenth(index * 200 + 50 * Math.sin(own)), 0];
      const driver = drives ? who : null;
      vehicles.push({ id: vehicle, position, angles: [0, 0, 0], driver, passenger: null, offsets: OFFSETS });
      if ((round + index) % 20 === 0 && into > ROUND - 5) continue;
      characters.push({
        id: who,
        connected: true,
        pawn: {
          position: add(position, drives ? OFFSETS.driverSeatOffset : OFFSETS.exitOffset),
          parent: drives ? vehicle : null,
        },
        isInVehicle: drives,
        state: drives ? "VehicleControlled" : "PlayerControlled",
        stateSince: Math.max(0, tenth(time - into + (drives ? ROUND / 3 : 0))),
        input: { pawn: !drives, vehicle: drives },
        exitRefusal: null,
        footing: drives ? undefined : "clear",
      });
    }
    return { time, vehicles, characters };
  }
}

function tenth(value: number): number {
  return Math.round(value * 10) / 10;
}
