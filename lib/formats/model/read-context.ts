import { ImageUtils } from "@gltf-transform/core";
import { EXTTextureWebP } from "@gltf-transform/extensions";
import type { DecoderModule } from "draco3dgltf";
import { baseName, type FindFile } from "./files";
import { MODEL_LIMITS } from "./limits";
import type { Image } from "./scene";

/** What a reader is given besides the bytes. */
export interface ReadContext {
  /** The main file's name, for messages. */
  file: string;
  find: FindFile;
  draco: () => Promise<DecoderModule>;
  warn: (sentence: string) => void;
  /** Takes the warnings of missing colours in place of `warn`, for a caller that has other colours to give. */
  warnOfColors?: (sentence: string) => void;
}

const IMAGE_TYPES = ["image/png", "image/jpeg", "image/webp"];

// Teaches ImageUtils to recognise WebP.
EXTTextureWebP.register();

function describeImage(bytes: Uint8Array): { mimeType: string; pixels: number } | null {
  try {
    const mimeType = ImageUtils.getMimeType(bytes);
    const size = mimeType && IMAGE_TYPES.includes(mimeType) && ImageUtils.getSize(bytes, mimeType);
    return size ? { mimeType, pixels: Math.max(...size) } : null;
  } catch {
    return null;
  }
}

/** A texture that browsers can show, or null and a warning. */
export function usableImage(
  name: string,
  bytes: Uint8Array | undefined,
  context: Pick<ReadContext, "warn" | "warnOfColors">,
): Image | null {
  const warn = context.warnOfColors ?? context.warn;
  const texture = `The texture ${baseName(name)}`;
  const found = bytes && describeImage(bytes);
  if (!bytes?.length) warn(`${texture} is missing, so its parts are plain. Add it to the model's files to see it.`);
  else if (!found) warn(`${texture} is not a readable PNG, JPEG or WebP image, so its parts are plain.`);
  else if (found.pixels > MODEL_LIMITS.texturePixels) {
    warn(`${texture} is over ${MODEL_LIMITS.texturePixels} pixels on a side, so its parts are plain.`);
  } else return { bytes, mimeType: found.mimeType };
  return null;
}
