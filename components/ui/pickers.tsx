"use client";

import { Box, Car, User, Users } from "lucide-react";
import type { ReactElement } from "react";
import { api } from "@/lib/api/client";
import { count } from "./count";
import { Picker, type PickerProps, type PickerSource } from "./picker";

const limit = 30;

const CHARACTERS: PickerSource = {
  noun: "character",
  icon: User,
  searches: "Name, id or Steam ID",
  async find(search, signal) {
    const { items } = await api.characters.list({ search, limit }, { signal });
    return items.map(({ id, name }) => ({ id, name, detail: id }));
  },
};

const VEHICLES: PickerSource = {
  noun: "vehicle",
  icon: Car,
  searches: "Plate or id",
  async find(search, signal) {
    const { items } = await api.vehicles.list({ search, limit }, { signal });
    return items.map(({ id, plate, model }) => ({ id, name: plate ?? id, detail: model?.name }));
  },
};

const GROUPS: PickerSource = {
  noun: "group",
  icon: Users,
  searches: "Name",
  async find(search, signal) {
    const { items } = await api.groups.list({ search, limit }, { signal });
    return items.map(({ id, name, memberCount }) => ({ id, name, detail: count(memberCount, "member") }));
  },
};

const MODELS: PickerSource = {
  noun: "model",
  icon: Box,
  searches: "Name",
  async find(search, signal) {
    const { items } = await api.models.list({ search, limit }, { signal });
    return items.map(({ id, name, published }) => ({ id, name, detail: published ? undefined : "No layout yet" }));
  },
};

/** For questions about the past: what has been removed is found too, after the rest. */
function orRemoved(source: PickerSource, findRemoved: PickerSource["find"]): PickerSource {
  return {
    ...source,
    async find(search, signal) {
      const [present, removed] = await Promise.all([
        source.find(search, signal),
        search ? findRemoved(search, signal) : [],
      ]);
      return [...present, ...removed.map(({ id, name }) => ({ id, name, detail: "Removed" }))];
    },
  };
}

const ANY_CHARACTER = orRemoved(
  CHARACTERS,
  async (search, signal) => (await api.characters.list({ search, limit, removed: true }, { signal })).items,
);

const ANY_VEHICLE = orRemoved(VEHICLES, async (search, signal) => {
  const { items } = await api.vehicles.list({ search, limit, status: "removed" }, { signal });
  return items.map(({ id, plate }) => ({ id, name: plate ?? id }));
});

export function AnyCharacterPicker(props: PickerProps): ReactElement {
  return <Picker source={ANY_CHARACTER} {...props} />;
}

export function AnyVehiclePicker(props: PickerProps): ReactElement {
  return <Picker source={ANY_VEHICLE} {...props} />;
}

export function CharacterPicker(props: PickerProps): ReactElement {
  return <Picker source={CHARACTERS} {...props} />;
}

/** A vehicle's `name` is its plate, or its id if it has none. */
export function VehiclePicker(props: PickerProps): ReactElement {
  return <Picker source={VEHICLES} {...props} />;
}

export function GroupPicker(props: PickerProps): ReactElement {
  return <Picker source={GROUPS} {...props} />;
}

export function ModelPicker(props: PickerProps): ReactElement {
  return <Picker source={MODELS} {...props} />;
}
