import type { ReactNode } from "react";
import { useShallow } from "zustand/shallow";
import type { CharacterView, Picture } from "@/lib/sandbox/session/frame";
import { useSandbox } from "@/components/sandbox/player/use-player";
import { focusOf, nearest, vehicleAtHand } from "@/components/sandbox/player/nearby";
import { Camera } from "./camera";
import { Figure } from "./figure";
import { SandboxVehicle } from "./vehicle";
import { Wall } from "./wall";

/** In a crowd, only the nearest are drawn. All of them are simulated. */
const MOST_DRAWN = { vehicles: 24, people: 48, walls: 200 };
const MOST_LABELS = 8;

export function World({ side }: { side: number }): ReactNode {
  const picture = useSandbox(
    useShallow(({ live }): Picture => {
      const { report, ...seen } = (live.takes[side] ?? live.takes[0]!).frame;
      return seen;
    }),
  );
  const controlled = useSandbox(({ who }) => who);
  const who = picture.characters.find(({ id }) => id === controlled);
  const focus = focusOf(picture, who);
  const atHand = vehicleAtHand(picture, who);
  const onFoot = picture.characters.filter(({ position, attachment }) => position && !attachment);

  const figure = (character: CharacterView): ReactNode => (
    <Figure
      key={character.id}
      character={character}
      isControlled={character === who}
      isNamed={character === who || picture.characters.length <= MOST_LABELS}
    />
  );

  return (
    <>
      <Camera focus={focus} driven={who?.attachment ? atHand : undefined} leads={side === 0} />
      {nearest(picture.vehicles, ({ position }) => position, focus, MOST_DRAWN.vehicles).map((vehicle) => (
        <SandboxVehicle key={vehicle.id} vehicle={vehicle} findings={picture.findings} isAtHand={vehicle === atHand}>
          {picture.characters.filter(({ attachment }) => attachment?.vehicle === vehicle.id).map(figure)}
        </SandboxVehicle>
      ))}
      {nearest(onFoot, ({ position }) => position!, focus, MOST_DRAWN.people).map(figure)}
      {nearest(picture.walls, ({ center }) => center, focus, MOST_DRAWN.walls).map((wall) => (
        <Wall key={wall.id} wall={wall} />
      ))}
    </>
  );
}
