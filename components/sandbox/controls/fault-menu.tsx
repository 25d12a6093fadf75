import { Zap } from "lucide-react";
import type { ReactElement } from "react";
import { Button } from "@/components/ui/button";
import { Menu, MenuItem, MenuLabel, MenuSeparator } from "@/components/ui/menu";
import { currentVehicle } from "../player/nearby";
import { useControlled, usePlayer, useSandbox, useRun } from "../player/use-player";
import { faultsOfCharacter, faultsOfVehicle, type Fault } from "./faults";

export function FaultMenu(): ReactElement {
  return (
    <Menu trigger={<Button icon={Zap}>Faults</Button>}>
      <FaultItems />
    </Menu>
  );
}

/** For the character under control, and the vehicle that is picked or else at hand. */
function FaultItems(): ReactElement {
  const player = usePlayer();
  const { frame } = useRun();
  const who = useControlled();
  const picked = useSandbox((state) => state.picked);
  const { spawn } = useSandbox(({ info }) => info.settings);
  const vehicle =
    frame.vehicles.find(({ id }) => picked?.kind === "vehicle" && id === picked.id) ?? currentVehicle(frame, who);
  const item = ([label, edit]: Fault): ReactElement => (
    <MenuItem key={label} disabled={!edit} onSelect={() => edit && player.edit(edit)}>
      {label}
    </MenuItem>
  );
  return (
    <>
      <MenuLabel>{who?.name ?? "There is no character"}</MenuLabel>
      {who && faultsOfCharacter(who, spawn).map(item)}
      <MenuSeparator />
      <MenuLabel>{vehicle?.name ?? "There is no vehicle"}</MenuLabel>
      {vehicle && faultsOfVehicle(vehicle, who).map(item)}
    </>
  );
}
