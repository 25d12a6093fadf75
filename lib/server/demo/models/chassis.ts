import type { Paint } from "@/lib/formats/model/scene";
import type { Vec3 } from "@/lib/space/vector";
import type { Span } from "./workshop";

/** The measurements that a vehicle's parts share, in inches. The origin is on the ground, under its middle. */
export interface Chassis {
  paint: Paint;
  /** For the band that runs along each side. */
  stripe: Paint;
  upholstery: Paint;
  nose: number;
  tail: number;
  halfWidth: number;
  /** The height of the body's lower edge. */
  sill: number;
  /** The height at which the windows begin. */
  belt: number;
  /** How far the bonnet falls towards the nose. */
  noseDrop: number;
  /** How far the boot falls towards the tail. */
  tailDrop: number;
  axles: Span;
  wheelRadius: number;
  /** From the foot of the windscreen back. */
  cabin: Span;
  /** An open load bed, from its front back. */
  bed?: Span;
  /** The driver's seat offset. Its height is the cabin floor's. */
  seat: Vec3;
}
