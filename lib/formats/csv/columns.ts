import type { SheetKind } from "./limits";

export interface Column {
  /** As an export writes it. */
  title: string;
  /** Other titles that people give it. Case, accents, spaces and punctuation never count. */
  aliases: readonly string[];
  /** For a column that a sheet may lack: cells under an unknown title that could be its own. */
  resembles?: RegExp;
}

const PLATE_TITLES = ["licence plate", "license plate", "number plate", "vehicle plate", "plate number"];
const ANYTHING = /./;

export const COLUMNS = {
  characters: {
    id: { title: "Id", aliases: ["character id"] },
    name: { title: "Name", aliases: ["character", "character name"] },
    steamId: {
      title: "Steam ID",
      aliases: ["steam", "steam id 64", "steam 64"],
      resembles: /\d{17}|\dE\+\d|STEAM_|U:1:/i,
    },
  },
  vehicles: {
    id: { title: "Id", aliases: ["vehicle id"] },
    plate: { title: "Plate", aliases: ["vehicle", ...PLATE_TITLES], resembles: ANYTHING },
    model: { title: "Model", aliases: ["vehicle model", "model id", "model name"], resembles: ANYTHING },
    owner: { title: "Owner", aliases: ["owner id", "owner name", "owned by"], resembles: ANYTHING },
    // Not "Group" or "Faction", which a sheet may have for the owner's own.
    ownerGroup: { title: "Owner group", aliases: ["owning group", "group owner", "owned by group", "owner faction"] },
    impounded: { title: "Impounded", aliases: ["impound"] },
    impoundReason: { title: "Impound reason", aliases: ["impounded for"] },
  },
  grants: {
    vehicle: { title: "Vehicle", aliases: ["plate", "vehicle id", ...PLATE_TITLES] },
    character: { title: "Character", aliases: ["character id", "character name", "player"] },
    level: { title: "Level", aliases: ["access", "access level"] },
    expires: {
      title: "Expires",
      aliases: [
        ...["expires at", "expires on", "expiry", "expiry date", "expiration", "expiration date"],
        ...["until", "valid until", "valid to", "valid through", "end", "ends", "ends at", "ends on", "end date"],
      ],
      resembles: /\d|never|perm|temp|tomorrow|night|hour|day|week|month|year/i,
    },
    reason: { title: "Reason", aliases: ["note", "notes", "comment", "comments"] },
    group: { title: "Group", aliases: ["faction", "group name"] },
  },
} as const satisfies Record<SheetKind, Record<string, Column>>;

export type ColumnName<Kind extends SheetKind> = keyof (typeof COLUMNS)[Kind] & string;

/** A sheet needs one column out of each list. */
export const NEEDED: { [Kind in SheetKind]: ColumnName<Kind>[][] } = {
  characters: [["id"], ["name"]],
  vehicles: [["id", "plate"]],
  grants: [["vehicle"], ["character", "group"], ["level"]],
};

export function columnsOf(kind: SheetKind): Record<string, Column> {
  return COLUMNS[kind];
}
