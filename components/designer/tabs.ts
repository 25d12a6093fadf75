import { useQueryState } from "nuqs";
import { choiceParam } from "@/components/lists/list-params";

export const TAB_LABELS = {
  place: "Place",
  shape: "Shape",
  trials: "Trials",
  prefab: "Prefab",
  history: "History",
  fleet: "In use",
};

export type Tab = keyof typeof TAB_LABELS;

/** The inspector's open tab, which is kept in the address. */
export function useTab(): [Tab, (tab: Tab) => void] {
  const [tab, setTab] = useQueryState("tab", choiceParam("place", ...(Object.keys(TAB_LABELS) as Tab[])));
  return [tab, (next) => void setTab(next)];
}
