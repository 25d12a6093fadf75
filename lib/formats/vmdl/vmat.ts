import { Color, SRGBColorSpace } from "three";
import { PLAIN_PAINT, type Paint } from "@/lib/formats/model/scene";
import { multiply, ONE, type Vec3 } from "@/lib/space/vector";

/** A line's name and value, each with or without quotation marks. */
const SETTING = /^[ \t]*"?(\w+)"?[ \t]+(?:"([^"\n]*)"|([^\s"]+))/gm;
/** The first two are those of the engine's shaders; a project's own shaders mostly use the others. */
const COLOR_SETTINGS = ["texturecolor", "texturecolora", "basecolor", "color"];
/** How clear a translucent material is drawn, since the image that says so is not read. */
const GLASS_OPACITY = 0.5;

/** From "[1.0 0.5 0.0 0.0]", which is sRGB. */
function colorOf(value = ""): Vec3 | undefined {
  const numbers = /^\[(.*)\]$/.exec(value)?.[1]!.trim().split(/\s+/).map(Number) ?? [];
  if (numbers.length < 3 || !numbers.every(Number.isFinite)) return undefined;
  const { r, g, b } = new Color().setRGB(numbers[0]!, numbers[1]!, numbers[2]!, SRGBColorSpace);
  return [r, g, b];
}

/** The colour of a .vmat, and the name of its colour texture. Of the layers of a blended material, the first counts. */
export function parseVmat(text: string, name: string): Paint {
  const settings = new Map<string, string>();
  for (const [, key, quoted, bare] of text.matchAll(SETTING)) {
    if (!settings.has(key!.toLowerCase())) settings.set(key!.toLowerCase(), quoted ?? bare!);
  }
  const texture = COLOR_SETTINGS.map((key) => settings.get(key)).find(Boolean) ?? "";
  const flat = colorOf(texture);
  const translucent = settings.get("f_translucent") === "1" || /glass/i.test(settings.get("shader") ?? "");
  return {
    ...PLAIN_PAINT,
    name,
    color: multiply(flat ?? ONE, colorOf(settings.get("g_vcolortint")) ?? ONE),
    opacity: translucent ? GLASS_OPACITY : 1,
    alphaMode: translucent ? "BLEND" : "OPAQUE",
    imageName: flat || !texture ? undefined : texture,
  };
}
