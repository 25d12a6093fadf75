import { SEATS } from "@/lib/vehicle/seats";
import type { Facts } from "@/lib/possession/host";
import type { ExitOrder, SeatClaim } from "@/lib/possession/states";
import {
  checkDestination,
  chestOf,
  type DestinationFault,
  type Traveller,
  type DestinationCheck,
} from "@/lib/space/destination";
import { Scene } from "@/lib/space/scene";
import { hullAt, solidAt, type Collider, type Hull, type Solid } from "@/lib/space/solid";
import { pointToWorld, rotationFromAngles, type Angles } from "@/lib/space/transform";
import { distance, ZERO, type Vec3 } from "@/lib/space/vector";
import { attachmentOf, mayTake, type Attachment, type Character, type Vehicle, type Wall } from "./entities";
import { seatOffset } from "@/lib/vehicle/seats";

/** What exists, where it is, and who is recorded in which seat. Changes of state are left to the coordinator. */
export class World implements Facts<Character> {
  /** The tick that is running, or that will run next. */
  tick = 0;
  readonly characters = new Map<string, Character>();
  readonly vehicles = new Map<string, Vehicle>();
  readonly obstacles = new Map<string, Wall>();
  /** The names of destroyed vehicles, by id. */
  readonly wrecks = new Map<string, string>();

  constructor(
    readonly range: number,
    readonly isBottomless = false,
    readonly scene = new Scene(),
  ) {}

  /** Positions, solids and grants are replaced and never changed, so a copy can share them. */
  copy(): World {
    const copy = new World(this.range, this.isBottomless, this.scene.copy());
    copy.tick = this.tick;
    for (const [id, name] of this.wrecks) copy.wrecks.set(id, name);
    for (const obstacle of this.obstacles.values()) copy.obstacles.set(obstacle.id, obstacle);
    for (const vehicle of this.vehicles.values())
      copy.vehicles.set(vehicle.id, { ...vehicle, seats: { ...vehicle.seats } });
    for (const who of this.characters.values()) {
      const pawn = who.pawn && { ...who.pawn };
      copy.characters.set(who.id, { ...who, possession: { ...who.possession }, pawn });
    }
    return copy;
  }

  vehicleResolves(vehicle: string): boolean {
    return this.vehicles.get(vehicle)?.suspended === false;
  }

  hasAccess(who: Character, { vehicle, seat }: SeatClaim): boolean {
    return mayTake(who.id, this.vehicles.get(vehicle)!, seat);
  }

  isInRange(who: Character, vehicle: string): boolean {
    return distance(this.positionOf(who)!, this.vehicles.get(vehicle)!.transform.position) <= this.range + 1e-9;
  }

  seatIsFree({ vehicle, seat }: SeatClaim): boolean {
    return this.vehicles.get(vehicle)!.seats[seat] === null;
  }

  destinationFault(who: Character, order: ExitOrder | null): DestinationFault | null {
    if (order?.tests === "none") return null;
    const check = this.checkExit(who, order?.point, order?.tests === "ground-and-room");
    return check.valid ? null : check.reason;
  }

  hasPawn(who: Character): boolean {
    return who.pawn !== null;
  }

  isAttached(who: Character): boolean {
    return attachmentOf(who) !== null;
  }

  isListed(who: Character): boolean {
    const { vehicle, seat } = attachmentOf(who)!;
    return this.vehicleResolves(vehicle) && this.vehicles.get(vehicle)!.seats[seat] === who.id;
  }

  hasGroundAndRoom(who: Character): boolean {
    return this.checkFooting(who).valid;
  }

  checkFooting(who: Character): DestinationCheck {
    return checkDestination(this.scene, this.positionOf(who)!, { pawn: who.id });
  }

  /** Of a seated character's way to the point, which is its vehicle's exit point unless given. */
  checkExit(who: Character, point?: Vec3, ignorePath = false): DestinationCheck {
    const seat = attachmentOf(who)!;
    const traveller = ignorePath ? { pawn: who.id } : this.travellerFrom(who, seat);
    return checkDestination(this.scene, point ?? this.exitPointOf(seat.vehicle), traveller);
  }

  travellerFrom(who: Character, claim: SeatClaim): Traveller {
    const vehicle = this.vehicles.get(claim.vehicle)!;
    const chest = chestOf(vehicle.transform, seatOffset(vehicle.offsets, claim.seat));
    return { pawn: who.id, from: { vehicle: vehicle.id, chest } };
  }

  exitPointOf(vehicle: string): Vec3 {
    const { transform, offsets } = this.vehicles.get(vehicle)!;
    return pointToWorld(transform, offsets.exitOffset);
  }

  /** In the world, also when seated. */
  positionOf({ pawn }: Character): Vec3 | null {
    if (!pawn) return null;
    const { place } = pawn;
    if (place.kind === "pawn") return place.position;
    return pointToWorld(this.vehicles.get(place.vehicle)!.transform, place.offset);
  }

  /** A ghost can hold several. */
  seatsOf(who: Character): SeatClaim[] {
    const held: SeatClaim[] = [];
    for (const { id, seats } of this.vehicles.values()) {
      for (const seat of SEATS) if (seats[seat] === who.id) held.push({ vehicle: id, seat });
    }
    return held;
  }

  /** The seat it is attached to, or else one that it holds as a ghost. */
  seatOf(who: Character): SeatClaim | null {
    return attachmentOf(who) ?? this.seatsOf(who)[0] ?? null;
  }

  /** The driver first. */
  occupantsOf(vehicle: Vehicle): Character[] {
    return SEATS.flatMap((seat) => {
      const holder = vehicle.seats[seat] === null ? undefined : this.characters.get(vehicle.seats[seat]);
      const attachment = holder && attachmentOf(holder);
      return holder && attachment?.vehicle === vehicle.id && attachment.seat === seat ? [holder] : [];
    });
  }

  nameOfVehicle(id: string): string {
    return this.vehicles.get(id)?.name ?? this.wrecks.get(id) ?? id;
  }

  colliderOf(kind: Collider["kind"], id: string): Collider {
    if (kind === "pawn") return this.characters.get(id)!.pawn!.place as Hull;
    return kind === "vehicle" ? this.vehicles.get(id)!.solid : this.obstacles.get(id)!.solid;
  }

  setHolder({ vehicle, seat }: SeatClaim, who: Character | null): void {
    this.vehicles.get(vehicle)!.seats[seat] = who?.id ?? null;
  }

  /** Detaches the character's pawn, or gives it one, and leaves it at the point. */
  putOnFoot(who: Character, point: Vec3): void {
    const hull = hullAt(who.id, point);
    this.setPlace(who, hull);
    this.scene.add(hull);
  }

  attach(who: Character, { vehicle, seat }: SeatClaim, offset: Vec3): void {
    this.setPlace(who, { kind: "attachment", vehicle, seat, offset });
  }

  removePawn(who: Character): void {
    this.removeHull(who);
    who.pawn = null;
  }

  addVehicle(vehicle: Vehicle): void {
    this.vehicles.set(vehicle.id, vehicle);
    this.scene.add(vehicle.solid);
    this.wakeAround(vehicle.solid);
  }

  placeVehicle(vehicle: Vehicle, position: Vec3, angles: Angles): void {
    this.moveVehicle(vehicle, solidAt(vehicle.solid, position, rotationFromAngles(angles)), angles);
    vehicle.speed = 0;
    this.wakeAround(vehicle.solid);
  }

  moveVehicle(vehicle: Vehicle, solid: Solid, angles: Angles): void {
    this.scene.replace(vehicle.solid, solid);
    vehicle.solid = solid;
    vehicle.angles = angles;
    vehicle.transform = { position: solid.position, rotation: solid.rotation, scale: vehicle.transform.scale };
  }

  /** Its occupants must be detached before the tick ends: its seats no longer list them. */
  removeVehicle(vehicle: Vehicle): void {
    this.scene.remove(vehicle.solid);
    vehicle.seats.Driver = vehicle.seats.Passenger = null;
    this.vehicles.delete(vehicle.id);
    this.wrecks.set(vehicle.id, vehicle.name);
  }

  /** It takes the place of one with the same id. */
  addObstacle(obstacle: Wall): void {
    this.removeObstacle(obstacle.id);
    this.obstacles.set(obstacle.id, obstacle);
    this.scene.add(obstacle.solid);
    this.wakeAround(obstacle.solid);
  }

  removeObstacle(id: string): void {
    const obstacle = this.obstacles.get(id);
    if (obstacle) this.scene.remove(obstacle.solid);
    this.obstacles.delete(id);
  }

  private removeHull({ pawn }: Character): void {
    if (pawn?.place.kind === "pawn") this.scene.remove(pawn.place);
  }

  private setPlace(who: Character, place: Hull | Attachment): void {
    this.removeHull(who);
    who.pawn = { place, velocity: who.pawn?.velocity ?? ZERO, fallSpeed: 0, isAsleep: false };
  }

  private wakeAround(solid: Solid): void {
    if (this.characters.size === 0) return;
    for (const { kind, id } of this.scene.around(solid)) {
      if (kind === "pawn") this.characters.get(id)!.pawn!.isAsleep = false;
    }
  }
}
