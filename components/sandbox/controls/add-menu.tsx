import { Bot, BrickWall, Car, Plus, UserPlus } from "lucide-react";
import { useState, type ReactElement } from "react";
import { Controller, useForm } from "react-hook-form";
import { Button } from "@/components/ui/button";
import { Field } from "@/components/ui/field";
import { FormDialog } from "@/components/ui/form-dialog";
import { Menu, MenuItem } from "@/components/ui/menu";
import { NumberInput } from "@/components/ui/number-input";
import { CharacterPicker, VehiclePicker } from "@/components/ui/pickers";
import type { Named } from "@/lib/api/contract/refs";
import type { BotCrowd } from "@/lib/sandbox/session/bot-crowd";
import { focusOf } from "../player/nearby";
import { usePlayer } from "../player/use-player";
import { copyFleet } from "../start/copy-fleet";

const MOST_BOTS_AT_ONCE = 1000;

export function AddMenu(): ReactElement {
  const player = usePlayer();
  const [dialog, setDialog] = useState<"bots" | "fleet">();
  const close = (): void => setDialog(undefined);

  function addNearby(what: "addWall" | "addStranger"): void {
    const { live, who } = player.state;
    const { frame } = live.runs[0]!;
    player.edit({
      do: what,
      near: focusOf(
        frame,
        frame.characters.find(({ id }) => id === who),
      ),
    });
  }

  return (
    <>
      <Menu trigger={<Button icon={Plus}>Add</Button>}>
        <MenuItem icon={BrickWall} onSelect={() => addNearby("addWall")}>
          A wall
        </MenuItem>
        <MenuItem icon={UserPlus} onSelect={() => addNearby("addStranger")}>
          A stranger
        </MenuItem>
        <MenuItem icon={Car} onSelect={() => setDialog("fleet")}>
          From the fleet…
        </MenuItem>
        <MenuItem icon={Bot} onSelect={() => setDialog("bots")}>
          Bots…
        </MenuItem>
      </Menu>
      {dialog === "bots" && <BotsDialog onClose={close} />}
      {dialog === "fleet" && <FleetDialog onClose={close} />}
    </>
  );
}

function BotsDialog({ onClose }: { onClose: () => void }): ReactElement {
  const player = usePlayer();
  const form = useForm<BotCrowd>({ defaultValues: { count: 6, seed: 1, faultsPerHour: 0 } });
  const number = (key: keyof BotCrowd, min: number, max: number): ReactElement => (
    <Controller
      control={form.control}
      name={key}
      render={({ field }) => (
        <NumberInput
          value={field.value}
          onChange={(value) => field.onChange(Math.round(value))}
          min={min}
          max={max}
          precision={0}
        />
      )}
    />
  );

  async function add(crowd: BotCrowd): Promise<void> {
    await player.perform({ do: "addBots", crowd });
    player.play();
  }

  return (
    <FormDialog
      title="Add bots"
      description="They walk, get in, drive and get out by themselves. Every two bring a vehicle."
      action="Add bots"
      form={form}
      onSubmit={add}
      onClose={onClose}
    >
      <Field label="Bots">{number("count", 1, MOST_BOTS_AT_ONCE)}</Field>
      <Field label="Seed" hint="The same seed gives the same lives.">
        {number("seed", 0, 1_000_000_000)}
      </Field>
      <Field label="Faults an hour, for each bot" hint="Disconnects, lost pawns, flips, walls and suspensions.">
        {number("faultsPerHour", 0, 3600)}
      </Field>
    </FormDialog>
  );
}

type Party = Record<"vehicle" | "character", Named | null>;

function FleetDialog({ onClose }: { onClose: () => void }): ReactElement {
  const player = usePlayer();
  const form = useForm<Party>({ defaultValues: { vehicle: null, character: null } });

  async function add({ vehicle, character }: Party): Promise<void> {
    const { party, notes } = await copyFleet(vehicle ? [vehicle.id] : [], character ? [character.id] : []);
    await player.perform({ do: "addFromFleet", party });
    player.set({ notes });
    if (character) player.takeControl(character.id);
  }

  return (
    <FormDialog
      title="Add from the fleet"
      description="They come as copies, with the access that they have now."
      action="Add"
      form={form}
      onSubmit={add}
      onClose={onClose}
    >
      <Field label="Vehicle" name="vehicle">
        <Controller
          control={form.control}
          name="vehicle"
          rules={{
            validate: (vehicle, { character }) =>
              Boolean(vehicle ?? character) || "Choose a vehicle, a character or both.",
          }}
          render={({ field: { value, onChange } }) => <VehiclePicker value={value} onChange={onChange} clearable />}
        />
      </Field>
      <Field label="Character">
        <Controller
          control={form.control}
          name="character"
          rules={{ deps: "vehicle" }}
          render={({ field: { value, onChange } }) => <CharacterPicker value={value} onChange={onChange} clearable />}
        />
      </Field>
    </FormDialog>
  );
}
