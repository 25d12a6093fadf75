import { OFFSET_NAMES, type OffsetName, type OffsetOverrides } from "./offsets";
import { engineVector, PROPERTY_NAMES } from "./vector-text";

function overriddenNames(overrides: OffsetOverrides): OffsetName[] {
  return OFFSET_NAMES.filter((name) => overrides[name]);
}

/** "its override of ExitOffset (0,-60,0)", or null if there is none. With the values, so that they can be put back. */
export function overridesText(overrides: OffsetOverrides): string | null {
  const each = overriddenNames(overrides).map((name) => `${PROPERTY_NAMES[name]} (${engineVector(overrides[name]!)})`);
  if (each.length === 0) return null;
  return `its ${each.length > 1 ? "overrides" : "override"} of ${new Intl.ListFormat("en-GB").format(each)}`;
}
