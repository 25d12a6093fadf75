import type { ReactNode } from "react";
import type { CharacterView } from "@/lib/sandbox/session/frame";
import { useSandbox } from "../engine/use-player";
import { focusOf, nearest, vehicleAtHand } from "../engine/whereabouts";
import { Camera } from "./camera";
import { Figure } from "./figure";
import { SandboxVehicle } from "./vehicle";
import { Wall } from "./wall";

/** In a crowd, only the nearest are drawn. All of them are simulated. */
const MOST_DRAWN = { vehicles: 24, people: 48, walls: 200 };
const MOST_LABELS = 8;

export function World({ side }: { side: number }): ReactNode {
  const { frame } = useSandbox(({ live }) => live.takes[side] ?? live.takes[0]!);
  const controlled = useSandbox(({ who }) => who);
  const who = frame.characters.find(({ id }) => id === controlled);
  const focus = focusOf(frame, who);
  const atHand = vehicleAtHand(frame, who);
  const onFoot = frame.characters.filter(({ position, attachment }) => position && !attachment);

  const figure = (character: CharacterView): ReactNode => (
    <Figure
      key={character.id}
      character={character}
      isControlled={character === who}
      isNamed={character === who || frame.characters.length <= MOST_LABELS}
    />
  );

  return (
    <>
      <Camera focus={focus} driven={who?.attachment ? atHand : undefined} leads={side === 0} />
      {nearest(frame.vehicles, ({ position }) => position, focus, MOST_DRAWN.vehicles).map((vehicle) => (
        <SandboxVehicle key={vehicle.id} vehicle={vehicle} frame={frame} isAtHand={vehicle === atHand}>
          {frame.characters.filter(({ attachment }) => attachment?.vehicle === vehicle.id).map(figure)}
        </SandboxVehicle>
      ))}
      {nearest(onFoot, ({ position }) => position!, focus, MOST_DRAWN.people).map(figure)}
      {nearest(frame.walls, ({ center }) => center, focus, MOST_DRAWN.walls).map((wall) => (
        <Wall key={wall.id} wall={wall} />
      ))}
    </>
  );
}
