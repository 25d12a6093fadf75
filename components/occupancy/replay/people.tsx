import type { ReactNode } from "react";
import { usePalette } from "@/components/ui/use-palette";
import { Label } from "@/components/viewport/label";
import { Mannequin } from "@/components/viewport/mannequin";
import { Occupant as Seated } from "@/components/viewport/occupant";
import { eulerOf } from "@/components/viewport/turned";
import type { Replay } from "@/lib/api/contract/replays";
import { seatPoint } from "@/lib/diagnosis/diagnose";
import { characterIn, type Frame } from "@/lib/diagnosis/recording/recording";
import { attachedSeat, occupantsOf, type Occupant } from "@/lib/protocol/occupants";
import type { Report } from "@/lib/protocol/report";
import { PLAYER } from "@/lib/space/player";
import { distance, raise, subtract, type Vec3 } from "@/lib/space/vector";
import { OFFSET_OF_SEAT } from "@/lib/vehicle/seats";
import { namesIn } from "./wording";

/** Others are named when they are this near. */
const NAMED_WITHIN = 200;
/** Further below the ground than this, a player has left the picture. */
const OUT_OF_SIGHT = 150;

interface PeopleProps {
  replay: Replay;
  /** The moment that is shown, and the last frame before it. */
  report: Report;
  index: number;
  ground: number;
  focus: Vec3;
}

/** Everyone in a moment of a recording. A seat that is held by someone who is not in it has a faint figure. */
export function People({ replay, report, index, ground, focus }: PeopleProps): ReactNode {
  const { accent, muted } = usePalette();
  const names = namesIn(replay);

  function figureOf(occupant: Occupant): ReactNode {
    const { id, pawn } = occupant.character;
    const isSubject = id === replay.who;
    const name = names.character(id);
    const colour = isSubject ? accent : muted;
    if (!pawn || pawn.impossible) {
      const isGhost = !pawn && occupant.seats.length > 0;
      return (
        isSubject &&
        !isGhost && (
          <Label position={focus} colour={accent} text={`${name}: ${pawn ? "impossible position" : "no pawn"}`} />
        )
      );
    }

    const { position } = pawn;
    const depth = Math.round(ground - position[2]);
    const sunken = `${name}: ${depth.toLocaleString("en")} in below`;
    const label =
      isSubject && depth > OUT_OF_SIGHT ? (
        <Label position={raise(focus, -60)} colour={accent} priority={2} text={`↓ ${sunken}`} />
      ) : (
        (isSubject || distance(position, focus) < NAMED_WITHIN) && (
          <Label
            position={raise(position, PLAYER.height + 4)}
            colour={colour}
            priority={isSubject ? 2 : 0}
            text={isSubject && depth > PLAYER.stepHeight ? sunken : name}
          />
        )
      );
    const seat = attachedSeat(occupant)?.seat;
    const { heading, isWalking } = strideOf(replay.frames, index, id);
    return (
      <>
        {seat && occupant.parent ? (
          <Seated name={OFFSET_OF_SEAT[seat]} position={position} rotation={eulerOf(occupant.parent.angles)} xray />
        ) : (
          <Mannequin
            pose={isWalking ? "walking" : "standing"}
            colour={colour}
            position={position}
            rotation-z={heading}
            xray={isSubject}
          />
        )}
        {label}
      </>
    );
  }

  function ghostsOf(occupant: Occupant): ReactNode {
    const { id, pawn } = occupant.character;
    return occupant.seats.map((held) => {
      const vehicle = report.vehicles.find((it) => it.id === held.vehicle)!;
      if (pawn?.parent === vehicle.id || vehicle.impossible) return null;
      const offsets = vehicle.offsets ?? replay.vehicles.find((it) => it.id === vehicle.id)?.offsets;
      const position = offsets ? seatPoint(vehicle, offsets, held.seat) : vehicle.position;
      return (
        <group key={`${held.seat} ${held.vehicle}`}>
          <Seated name={OFFSET_OF_SEAT[held.seat]} position={position} rotation={eulerOf(vehicle.angles)} ghost xray />
          {id === replay.who && (
            <Label
              position={raise(position, PLAYER.height + 4)}
              colour={accent}
              text={`${names.character(id)}: holds this seat`}
            />
          )}
        </group>
      );
    });
  }

  return Array.from(occupantsOf(report), ([id, occupant]) => (
    <group key={id}>
      {figureOf(occupant)}
      {ghostsOf(occupant)}
    </group>
  ));
}

/** Reports do not say which way a pawn faces, so it faces the way it last went. */
function strideOf(frames: Frame[], index: number, who: string): { heading: number; isWalking: boolean } {
  for (let at = Math.min(index, frames.length - 2); at >= 0; at--) {
    const [from, to] = [characterIn(frames[at]!, who)?.pawn, characterIn(frames[at + 1]!, who)?.pawn];
    if (!from || !to) continue;
    const [x, y] = subtract(to.position, from.position);
    if (Math.hypot(x, y) > 4) return { heading: Math.atan2(y, x), isWalking: at === index && !to.parent };
  }
  return { heading: 0, isWalking: false };
}
