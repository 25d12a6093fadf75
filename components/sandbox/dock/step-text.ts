import type { Names } from "@/lib/diagnosis/wording";
import type { Step } from "@/lib/sandbox/scenario/schema";

/** Such as "suspend vehicle: Taxi 12". */
export function stepText(step: Step, names: Names): string {
  const subjects = [
    "who" in step && step.who !== null && names.character(step.who),
    "vehicle" in step && names.vehicle(step.vehicle),
    "id" in step && step.id,
  ];
  return `${step.do.replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`)}: ${subjects.filter(Boolean).join(", ")}`;
}
