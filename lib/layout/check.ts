import type { Vec3 } from "@/lib/space/vector";
import type { OffsetName } from "@/lib/vehicle/offsets";
import type { Verdict } from "./verdict";

export type CheckCode =
  | "exit-inside-body"
  | "exit-no-ground"
  | "exit-too-far"
  | "occupants-overlap"
  | "head-through-roof"
  | "seat-outside-body";

/** Something to draw, in the vehicle's space. A capsule's ends are the centres of its caps. */
export type Mark =
  | { kind: "line"; from: Vec3; to: Vec3 }
  | { kind: "capsule"; from: Vec3; to: Vec3; radius: number }
  | { kind: "box"; center: Vec3; size: Vec3 };

export interface Subject {
  code: CheckCode;
  /** The point that is judged, and that `fix` replaces. */
  offset: OffsetName;
  /** What should be true. */
  title: string;
}

export interface Fault {
  verdict: Exclude<Verdict, "pass">;
  message: string;
  /** By how many inches it is wrong. */
  amount: number;
  marks: Mark[];
  /** The nearest value that passes this check, if there is one. */
  fix: Vec3 | null;
}

export interface Check extends Subject, Omit<Fault, "verdict" | "amount"> {
  id: string;
  verdict: Verdict;
  amount: number | null;
}

export function passed(subject: Subject, message: string): Check {
  return { id: idOf(subject), ...subject, verdict: "pass", message, amount: null, marks: [], fix: null };
}

export function faulted(subject: Subject, fault: Fault): Check {
  return { id: idOf(subject), ...subject, ...fault, amount: Math.round(fault.amount * 1000) / 1000 };
}

function idOf({ code, offset }: Subject): string {
  return `${code}:${offset}`;
}
