import { Color } from "three";
import { PLAIN_PAINT, type Paint } from "@/lib/formats/model/scene";
import { times } from "@/lib/space/vector";

export function paint(name: string, hex: string, roughness = 0.75): Paint {
  const { r, g, b } = new Color(hex);
  return { ...PLAIN_PAINT, name, color: [r, g, b], roughness };
}

export function gloss(name: string, hex: string): Paint {
  return paint(name, hex, 0.38);
}

function lamp(name: string, hex: string): Paint {
  const lens = gloss(name, hex);
  return { ...lens, emissive: times(lens.color, 0.55) };
}

export const GLASS: Paint = { ...paint("Glass", "#7fb2d4", 0.15), opacity: 0.24, alphaMode: "BLEND" };
export const TRIM = paint("Trim", "#25282e");
export const TYRE = paint("Tyre", "#1b1c20", 0.95);
export const CHROME = gloss("Chrome", "#c9ced6");
export const WHITE = gloss("White", "#f1f2f0");
export const CARPET = paint("Carpet", "#3b3e46", 1);
export const HEADLAMP = lamp("Headlamp", "#fff6dc");
export const RED_LAMP = lamp("Red lamp", "#d8202a");
export const AMBER_LAMP = lamp("Amber lamp", "#ff9d1c");
export const BLUE_LAMP = lamp("Blue lamp", "#1f6bff");
