import { BufferUtils } from "@gltf-transform/core";
import type { Group } from "three";
import { FBXLoader } from "three/examples/jsm/loaders/FBXLoader.js";
import { checkFbxRecords, isBinaryFbx } from "./fbx-records";
import { cutShort, ModelError } from "./model-error";
import { usableImage, type Reading } from "./reading";
import type { Scene } from "./scene";
import { flattenObject, offlineManager, quietly } from "./three-scene";

/** The loader refuses text in which a letter among the first 200 happens to match the binary format's signature. */
const BLANK_COMMENT = `${";".repeat(200)}\n`;

/**
 * The loader is written for a page: it sizes cameras from `window`, which a worker and Node lack, and hides embedded
 * images behind object URLs. Parsing is synchronous, so nothing else sees the stand-ins.
 */
function parseWithoutPage(bytes: Uint8Array): { model: Group; embedded: Map<string, Blob> } {
  const embedded = new Map<string, Blob>();
  const { createObjectURL } = URL;
  const lacksWindow = !("window" in globalThis);
  if (lacksWindow) Object.assign(globalThis, { window: { innerWidth: 1, innerHeight: 1 } });
  URL.createObjectURL = (blob) => {
    const key = `blob:${embedded.size}`;
    embedded.set(key, blob as Blob);
    return key;
  };
  try {
    return { model: quietly(() => new FBXLoader(offlineManager()).parse(new Uint8Array(bytes).buffer, "")), embedded };
  } finally {
    URL.createObjectURL = createObjectURL;
    if (lacksWindow) Reflect.deleteProperty(globalThis, "window");
  }
}

function checkedFbxText(file: string, bytes: Uint8Array): Uint8Array {
  const text = new TextDecoder().decode(bytes);
  if (!text.includes("FBXHeaderExtension"))
    throw new ModelError(`${file} is not an FBX model, whatever its name says.`);
  if (!text.includes("Connections:") || !text.trimEnd().endsWith("}")) throw cutShort(file);
  return new TextEncoder().encode(BLANK_COMMENT + text);
}

export async function readFbx(bytes: Uint8Array, reading: Reading): Promise<Scene> {
  const isBinary = isBinaryFbx(bytes);
  if (isBinary) checkFbxRecords(reading.file, bytes);

  const { model, embedded } = parseWithoutPage(isBinary ? bytes : checkedFbxText(reading.file, bytes));

  // The loader turns a Z-up file upright, which the engine is not known to do.
  if (!model.userData.originalName) model.rotation.set(0, 0, 0);
  return flattenObject(model, reading.file, async (reference) => {
    const blob = embedded.get(reference);
    const inside = `inside ${reading.file}`;
    if (blob) return usableImage(inside, new Uint8Array(await blob.arrayBuffer()), reading);
    if (reference.startsWith("data:"))
      return usableImage(inside, BufferUtils.createBufferFromDataURI(reference), reading);
    return usableImage(reference, (await reading.find(reference))?.bytes, reading);
  });
}
