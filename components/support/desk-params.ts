import { choiceParam, textParam } from "@/components/lists/list-params";

export const DESK_PARAMS = {
  search: textParam,
  /** Narrows the desk to one host. */
  host: textParam,
  view: choiceParam("seats", "map", "causes"),
  /** The host and the character in the inspector. */
  on: textParam,
  who: textParam,
};

export interface Subject {
  hostId: string;
  characterId: string;
}

export type Inspect = (subject: Subject) => void;
