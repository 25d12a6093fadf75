import { timeIn } from "@/lib/access/sentences";
import type { VehicleRef } from "@/lib/api/contract/refs";

const inUtc = timeIn("UTC");

export function vehicleName({ id, plate }: VehicleRef): string {
  return plate ?? id;
}

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

/** Audit entries are read in every zone, so they say UTC. */
export function untilText(expiresAt: Date | string | null): string {
  return expiresAt === null ? "with no end" : `until ${inUtc(new Date(expiresAt))}`;
}
