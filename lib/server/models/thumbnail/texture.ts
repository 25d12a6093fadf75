import type { Texture } from "@gltf-transform/core";
import { convertIndexedToRgb, decode as decodePng } from "fast-png";
import { decode as decodeJpeg } from "jpeg-js";
import { toLinear, type Colour } from "./picture";

export type Sampler = (u: number, v: number) => Colour;

/** More than this takes too long to decode for so small a picture. */
const MOST_TEXELS = 4096 * 4096;

interface Texels {
  width: number;
  height: number;
  data: ArrayLike<number>;
}

function decode(texture: Texture): Texels | null {
  const [width = Infinity, height = Infinity] = texture.getSize() ?? [];
  if (width * height > MOST_TEXELS) return null;
  const bytes = texture.getImage()!;
  if (texture.getMimeType() === "image/jpeg") return decodeJpeg(bytes, { useTArray: true });
  const png = decodePng(bytes);
  return png.palette ? { ...png, data: convertIndexedToRgb(png) } : png;
}

/** Null for an image that is too large, or that is no sound PNG or JPEG. Its part is then drawn in its plain colour. */
export function samplerOf(texture: Texture): Sampler | null {
  let texels: Texels | null;
  try {
    texels = decode(texture);
  } catch {
    return null;
  }
  if (!texels) return null;

  const { width, height, data } = texels;
  const channels = data.length / (width * height);
  if (!Number.isInteger(channels)) return null;
  const full = data instanceof Uint16Array ? 0xffff : 0xff;
  const repeat = (place: number, count: number): number => Math.floor((place - Math.floor(place)) * count) % count;
  return (u, v) => {
    const at = (repeat(v, height) * width + repeat(u, width)) * channels;
    const shade = (channel: number): number => toLinear(data[at + (channels > 2 ? channel : 0)]! / full);
    return [shade(0), shade(1), shade(2), channels % 2 === 0 ? data[at + channels - 1]! / full : 1];
  };
}
