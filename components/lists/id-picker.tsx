"use client";

import { useQuery } from "@tanstack/react-query";
import { useState, type ReactElement } from "react";
import type { PickerProps } from "@/components/ui/picker";
import { AnyCharacterPicker, AnyVehiclePicker, GroupPicker, ModelPicker } from "@/components/ui/pickers";
import { queries } from "@/lib/api/client";
import type { Named, VehicleRef } from "@/lib/api/contract/refs";
import { thingQuery, type Kind } from "./thing-query";

const PICKERS = { character: AnyCharacterPicker, vehicle: AnyVehiclePicker, group: GroupPicker, model: ModelPicker };

interface IdPickerProps extends Omit<PickerProps, "value" | "onChange"> {
  kind: Kind;
  /** Empty for none. */
  id: string;
  onChange: (id: string) => void;
}

/** A picker whose value lives in the address, where there is only an id. */
export function IdPicker({ kind, id, onChange, ...rest }: IdPickerProps): ReactElement {
  const [chosen, setChosen] = useState<Named | null>(null);
  const isUnknown = id !== "" && id !== chosen?.id;
  const { data } = useQuery<Named | VehicleRef>({ ...thingQuery(queries, kind, id), enabled: isUnknown });
  const name = data && ("plate" in data ? data.plate : data.name);
  const Picker = PICKERS[kind];
  return (
    <Picker
      value={id === chosen?.id ? chosen : id ? { id, name: name ?? id } : null}
      onChange={(value) => {
        setChosen(value);
        onChange(value?.id ?? "");
      }}
      {...rest}
    />
  );
}

/** The same, as a filter in a toolbar. */
export function IdFilter(props: Pick<IdPickerProps, "kind" | "id" | "onChange"> & { label: string }): ReactElement {
  return <IdPicker clearable placeholder={props.label} className="w-36 max-sm:flex-1 max-sm:basis-24" {...props} />;
}
