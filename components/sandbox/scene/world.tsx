import type { ReactNode } from "react";
import { useShallow } from "zustand/shallow";
import type { CharacterView, WorldView } from "@/lib/sandbox/session/frame";
import { focusOf, nearest, currentVehicle } from "../player/nearby";
import { useSandbox } from "../player/use-player";
import { Camera } from "./camera";
import { Figure } from "./figure";
import { SandboxVehicle } from "./vehicle";
import { Wall } from "./wall";

/** In a crowd, only the nearest are drawn. All of them are simulated. */
const MOST_DRAWN = { vehicles: 24, people: 48, walls: 200 };
const MOST_LABELS = 8;

export function World({ side }: { side: number }): ReactNode {
  const view = useSandbox(
    useShallow(({ live }): WorldView => {
      const { report, ...seen } = (live.runs[side] ?? live.runs[0]!).frame;
      return seen;
    }),
  );
  const controlled = useSandbox(({ who }) => who);
  const who = view.characters.find(({ id }) => id === controlled);
  const focus = focusOf(view, who);
  const current = currentVehicle(view, who);
  const onFoot = view.characters.filter(({ position, attachment }) => position && !attachment);

  const figure = (character: CharacterView): ReactNode => (
    <Figure
      key={character.id}
      character={character}
      isControlled={character === who}
      isNamed={character === who || view.characters.length <= MOST_LABELS}
    />
  );

  return (
    <>
      <Camera focus={focus} driven={who?.attachment ? current : undefined} leads={side === 0} />
      {nearest(view.vehicles, ({ position }) => position, focus, MOST_DRAWN.vehicles).map((vehicle) => (
        <SandboxVehicle key={vehicle.id} vehicle={vehicle} findings={view.findings} isCurrent={vehicle === current}>
          {view.characters.filter(({ attachment }) => attachment?.vehicle === vehicle.id).map(figure)}
        </SandboxVehicle>
      ))}
      {nearest(onFoot, ({ position }) => position!, focus, MOST_DRAWN.people).map(figure)}
      {nearest(view.walls, ({ center }) => center, focus, MOST_DRAWN.walls).map((wall) => (
        <Wall key={wall.id} wall={wall} />
      ))}
    </>
  );
}
