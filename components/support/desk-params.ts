import { choiceParam, textParam } from "@/components/lists/list-params";

export const DESK_PARAMS = {
  search: textParam,
  /** Narrows the desk to one host. */
  host: textParam,
  view: choiceParam("seats", "map", "causes", "statistics"),
  /** Of the statistics. With no source, they follow the hosts that there are. */
  days: choiceParam("14", "30", "90"),
  source: choiceParam("", "real", "simulated"),
  /** The host and the character in the inspector. With no host, it shows their history alone. */
  on: textParam,
  who: textParam,
};

export interface Subject {
  hostId: string;
  characterId: string;
}

export type Inspect = (subject: Subject) => void;
