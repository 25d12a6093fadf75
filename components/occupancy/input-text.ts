import type { ReportedCharacter } from "@/lib/protocol/report";

/** Where a character's movement input goes. */
export function inputText({ pawn, vehicle }: NonNullable<ReportedCharacter["input"]>): string {
  if (pawn && vehicle) return "pawn and vehicle";
  if (pawn) return "pawn";
  return vehicle ? "vehicle" : "nobody";
}
