import { boundsOfBody, type Body } from "@/lib/space/body";
import type { Bounds } from "@/lib/space/box";
import { checkDestination } from "@/lib/space/destination";
import { PLAYER } from "@/lib/space/player";
import { Scene } from "@/lib/space/scene";
import { vehicleSolid } from "@/lib/space/solid";
import { transformOf } from "@/lib/space/transform";
import { length, raise, type Vec3 } from "@/lib/space/vector";

export type Landing = { fault: "no-ground" } | { fault: "blocked" | null; standing: Vec3 };

/** A vehicle alone, with its lowest point on flat ground. Points go in and come out in the vehicle's space. */
export class FlatGround {
  /** The height of the ground. It is zero only where the model's origin is under its wheels. */
  readonly z: number;
  readonly parts: readonly Bounds[];
  private readonly scene: Scene;

  constructor(body: Body) {
    this.z = boundsOfBody(body).min[2];
    const solid = vehicleSolid("vehicle", body, transformOf([0, 0, -this.z]));
    this.parts = solid.parts;
    this.scene = new Scene([solid]);
  }

  land(exit: Vec3): Landing {
    const verdict = checkDestination(this.scene, raise(exit, -this.z));
    if (!verdict.valid && verdict.reason === "no-ground") return { fault: "no-ground" };
    return { fault: verdict.valid ? null : "blocked", standing: raise(verdict.standing, this.z) };
  }

  /** Whether a player can get out here, and back in without moving. */
  suits(exit: Vec3): boolean {
    const landing = this.land(exit);
    return landing.fault === null && length(landing.standing) <= PLAYER.reach;
  }
}
