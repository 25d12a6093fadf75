import type { SheetKind } from "./limits";

export interface Column {
  /** As an export writes it. */
  title: string;
  /** Other titles that people give it. Case, accents, spaces and punctuation never count. */
  aliases: readonly string[];
}

export const COLUMNS = {
  characters: {
    id: { title: "Id", aliases: ["character id"] },
    name: { title: "Name", aliases: ["character", "character name"] },
    steamId: { title: "Steam ID", aliases: ["steam", "steam id 64"] },
  },
  vehicles: {
    id: { title: "Id", aliases: ["vehicle id"] },
    plate: { title: "Plate", aliases: ["vehicle", "licence plate", "license plate", "number plate"] },
    model: { title: "Model", aliases: ["vehicle model", "model id"] },
    owner: { title: "Owner", aliases: ["owner id"] },
  },
  grants: {
    vehicle: { title: "Vehicle", aliases: ["plate", "vehicle id", "vehicle plate", "licence plate", "license plate"] },
    character: { title: "Character", aliases: ["character id", "character name", "player"] },
    level: { title: "Level", aliases: ["access", "access level"] },
    expires: {
      title: "Expires",
      aliases: ["expires at", "expiry", "expiry date", "expiration", "until", "ends", "end date"],
    },
    reason: { title: "Reason", aliases: ["note", "notes", "comment"] },
    group: { title: "Group", aliases: ["faction"] },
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
