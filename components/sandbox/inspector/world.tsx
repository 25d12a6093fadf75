import { Trash2 } from "lucide-react";
import type { ReactElement } from "react";
import { Button } from "@/components/ui/button";
import { Field } from "@/components/ui/field";
import { InspectorSection } from "@/components/ui/inspector";
import { Select } from "@/components/ui/select";
import { Switch } from "@/components/ui/switch";
import { LEVELS } from "@/lib/access/levels";
import type { CharacterView, VehicleView, WallView } from "@/lib/sandbox/session/frame";
import { currentVehicle } from "../player/nearby";
import type { Pickable } from "../player/state";
import { useControlled, usePlayer, useSandbox, useRun } from "../player/use-player";
import { VectorField } from "./vector-field";

const ANGLES = ["Pitch", "Yaw", "Roll"] as const;
/** Longer than any character's id. */
const OWNING_GROUP = "group".padEnd(201);
const GRANT_OPTIONS = [
  { value: "", label: "None" },
  ...LEVELS.map((level) => ({ value: level, label: level })),
] as const;

/** Everything that can be dragged in the viewport can be typed here. Each change is a step of the scenario. */
export function WorldPanel(): ReactElement {
  const player = usePlayer();
  const { frame } = useRun();
  const who = useControlled();
  const picked = useSandbox((state) => state.picked);
  const things: (Pickable & { label: string })[] = [
    ...frame.vehicles.map(({ id, name }) => ({ kind: "vehicle" as const, id, label: name })),
    ...frame.walls.map(({ id }) => ({ kind: "wall" as const, id, label: id })),
  ];
  const keyOf = ({ kind, id }: Pickable): string => `${kind} ${id}`;
  const withKey = (key?: string): Pickable | undefined => things.find((thing) => keyOf(thing) === key);
  const shown =
    withKey(picked ? keyOf(picked) : undefined) ?? withKey(`vehicle ${currentVehicle(frame, who)?.id}`) ?? things[0];
  const vehicle = frame.vehicles.find(({ id }) => shown?.kind === "vehicle" && id === shown.id);
  const wall = frame.walls.find(({ id }) => shown?.kind === "wall" && id === shown.id);
  return (
    <>
      <InspectorSection title="Vehicles and walls">
        {shown ? (
          <Select
            aria-label="Vehicle or wall"
            options={things.map((thing) => ({ value: keyOf(thing), label: thing.label }))}
            value={keyOf(shown)}
            onChange={(key) => player.set({ picked: withKey(key) })}
          />
        ) : (
          <p className="text-muted">There are none. Bring one in with Add.</p>
        )}
        {vehicle && <VehicleFields vehicle={vehicle} who={who} characters={frame.characters} />}
        {wall && <WallFields wall={wall} />}
      </InspectorSection>
      {who && <CharacterFields character={who} />}
    </>
  );
}

function VehicleFields(props: {
  vehicle: VehicleView;
  who?: CharacterView;
  characters: CharacterView[];
}): ReactElement {
  const { who, characters } = props;
  const { id: vehicle, position, angles, owner, ownerGroup, grants, impound } = props.vehicle;
  const player = usePlayer();
  const place = { do: "placeVehicle", vehicle, position, angles } as const;
  return (
    <>
      <VectorField
        label="Position"
        value={position}
        step={12}
        onChange={(to) => player.edit({ ...place, position: to })}
      />
      <VectorField
        label="Angles"
        axes={ANGLES}
        value={angles}
        step={15}
        onChange={(to) => player.edit({ ...place, angles: to })}
      />
      <div className="grid grid-cols-2 gap-1.5">
        <Field label="Owner">
          <Select
            options={[
              { value: "", label: "Nobody" },
              ...(ownerGroup ? [{ value: OWNING_GROUP, label: ownerGroup.name }] : []),
              ...characters.map(({ id, name }) => ({ value: id, label: name })),
            ]}
            value={ownerGroup ? OWNING_GROUP : (owner ?? "")}
            disabled={impound !== null}
            onChange={(buyer) => player.edit({ do: "transfer", vehicle, who: buyer || null })}
          />
        </Field>
        {who && (
          <Field label={<span className="line-clamp-1">{who.name}’s grant</span>}>
            <Select
              options={GRANT_OPTIONS.filter(({ value }) => !impound || value === "" || value === grants[who.id])}
              value={Object.hasOwn(grants, who.id) ? grants[who.id]! : ""}
              onChange={(level) =>
                player.edit(
                  level ? { do: "grant", vehicle, who: who.id, level } : { do: "revoke", vehicle, who: who.id },
                )
              }
            />
          </Field>
        )}
      </div>
      <Switch
        label="Impounded"
        checked={impound !== null}
        onChange={(isOn) => player.edit(isOn ? { do: "impound", vehicle } : { do: "release", vehicle })}
      />
      {impound && (
        <p className="text-xs wrap-anywhere text-muted">
          {impound.reason && `“${impound.reason}”. `}It admits nobody, and cannot be sold or lent.
        </p>
      )}
    </>
  );
}

function WallFields({ wall }: { wall: WallView }): ReactElement {
  const player = usePlayer();
  const change = (changes: Partial<WallView>): void => player.edit({ do: "addObstacle", ...wall, ...changes });
  return (
    <>
      <VectorField label="Centre" value={wall.center} step={12} onChange={(center) => change({ center })} />
      <VectorField label="Size" value={wall.size} min={0.1} step={12} onChange={(size) => change({ size })} />
      <VectorField
        label="Angles"
        axes={ANGLES}
        value={wall.angles}
        step={15}
        onChange={(angles) => change({ angles })}
      />
      <Button
        size="sm"
        icon={Trash2}
        className="self-start"
        onClick={() => player.edit({ do: "removeObstacle", id: wall.id })}
      >
        Remove the wall
      </Button>
    </>
  );
}

function CharacterFields({ character }: { character: CharacterView }): ReactElement {
  const { id: who, name, position, isBot } = character;
  const player = usePlayer();
  return (
    <InspectorSection title={name}>
      {position ? (
        <VectorField
          label="Teleport to"
          value={position}
          step={12}
          onChange={(to) => player.edit({ do: "teleport", who, position: to })}
        />
      ) : (
        <p className="text-muted">There is no pawn to move.</p>
      )}
      <Switch
        label="Played by a bot"
        checked={isBot}
        onChange={(isOn) =>
          player.edit(isOn ? { do: "startBot", who, seed: player.state.live.tick } : { do: "stopBot", who })
        }
      />
    </InspectorSection>
  );
}
