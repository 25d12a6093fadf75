import equal from "fast-deep-equal";
import type { Layout } from "@/lib/api/contract/models";
import { OFFSET_NAMES, type OffsetName } from "@/lib/vehicle/offsets";

/** What two people can change apart from each other. A shape, its calibration and its body go together. */
export type Part = OffsetName | "appearance";

const PARTS: Part[] = [...OFFSET_NAMES, "appearance"];

function valueOf(layout: Layout, part: Part): unknown {
  return part === "appearance" ? layout.appearance : layout.offsets[part];
}

/** All of them, if it is not known what the layout was. */
export function changedParts(from: Layout | null, to: Layout): Part[] {
  return PARTS.filter((part) => !from || !equal(valueOf(from, part), valueOf(to, part)));
}

export function withParts(layout: Layout, parts: Part[], source: Layout): Layout {
  const offsets = { ...layout.offsets };
  for (const name of OFFSET_NAMES) if (parts.includes(name)) offsets[name] = source.offsets[name];
  return { appearance: (parts.includes("appearance") ? source : layout).appearance, offsets };
}

/** The parts in which two layouts differ, by who changed them. */
export interface Differences {
  onlyMine: Part[];
  onlyTheirs: Part[];
  both: Part[];
}

export function differences(start: Layout | null, mine: Layout, theirs: Layout): Differences {
  const [byMe, byThem] = [changedParts(start, mine), changedParts(start, theirs)];
  const differing = changedParts(mine, theirs);
  return {
    onlyMine: differing.filter((part) => !byThem.includes(part)),
    onlyTheirs: differing.filter((part) => !byMe.includes(part)),
    both: differing.filter((part) => byMe.includes(part) && byThem.includes(part)),
  };
}
