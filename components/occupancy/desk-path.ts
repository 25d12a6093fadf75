import { withQuery } from "@/components/ui/paths";

/** The desk, with its inspector open on a character. */
export function inspectorPath(hostId: string, characterId: string): string {
  return withQuery("/desk", { on: hostId, who: characterId });
}
