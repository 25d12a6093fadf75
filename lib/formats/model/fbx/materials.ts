import { BufferUtils } from "@gltf-transform/core";
import { Color, Matrix3, SRGBColorSpace } from "three";
import { usableImage, type ReadContext } from "@/lib/formats/model/read-context";
import { FLIP_ROWS, PLAIN_PAINT, type Image, type Paint } from "../scene";
import { inputsOf, type FbxObject } from "./objects";
import { child, textOf } from "./records";

/** The properties that take a colour texture, in the standard materials and in Maya's and 3ds Max's own. */
const COLOR_PROPERTY = /^DiffuseColor$|\|(TEX_color_map|baseColor|base_?color_map)$/;

function colorTexture(material: FbxObject | undefined): FbxObject | undefined {
  const input = material?.inputs.find(({ property }) => COLOR_PROPERTY.test(property))?.object;
  return input?.kind === "LayeredTexture" ? inputsOf(input, "Texture")[0] : input;
}

/** Exporters disagree on which property means transparency. A factor of 0 or 1 is as often a mere default. */
function opacityOf({ property }: FbxObject): number {
  const factor = property("TransparencyFactor")?.[0] ?? 0;
  if (factor > 0 && factor < 1) return 1 - factor;
  return property("Opacity")?.[0] ?? 1 - factor * (property("TransparentColor")?.[0] ?? 0);
}

function pathOf({ record }: FbxObject): string {
  return textOf(child(record, "RelativeFilename")) || textOf(child(record, "FileName") ?? child(record, "Filename"));
}

function imageNameOf(texture: FbxObject): string | undefined {
  return [...inputsOf(texture, "Video"), texture].map(pathOf).find(Boolean);
}

/** Long contents come in pieces, which in a text file are base64. */
function embeddedBytes(video: FbxObject): Uint8Array {
  return BufferUtils.concat(
    Array.from(child(video.record, "Content")?.values() ?? [], (piece) =>
      piece instanceof Uint8Array ? piece : BufferUtils.createBufferFromDataURI(`data:;base64,${piece}`),
    ),
  );
}

function uvTransform(texture: FbxObject | undefined): Matrix3 {
  const [u = 0, v = 0] = texture?.property("Translation") ?? [];
  const [width = 1, height = 1] = texture?.property("Scaling") ?? [];
  return new Matrix3().setUvTransform(u, v, width, height, 0, 0, 0).premultiply(FLIP_ROWS);
}

export type FindPaint = (material?: FbxObject, texture?: FbxObject) => Promise<{ paint: Paint; uvTransform: Matrix3 }>;

/** Makes each paint and reads each image once, however many meshes use it. */
export function paintFinder(objects: FbxObject[], context: ReadContext): FindPaint {
  // Of the clips that name one file, only one holds its contents.
  const embedded = new Map<string, FbxObject>();
  for (const object of objects) {
    const [content] = child(object.record, "Content")?.values() ?? [];
    if (content instanceof Uint8Array ? content.length > 0 : content) embedded.set(pathOf(object), object);
  }
  const images = new Map<string, Image | null>();
  const paints = new Map<FbxObject | undefined, Map<string | undefined, Paint>>();

  async function imageAt(path: string): Promise<Image | null> {
    if (!images.has(path)) {
      const video = embedded.get(path);
      images.set(path, usableImage(path, video ? embeddedBytes(video) : (await context.find(path))?.bytes, context));
    }
    return images.get(path)!;
  }

  async function createPaint(material: FbxObject | undefined, imageName: string | undefined): Promise<Paint> {
    const image = imageName ? await imageAt(imageName) : null;
    const [red, green = 0, blue = 0] = material?.property("DiffuseColor") ?? material?.property("Diffuse") ?? [];
    const { r, g, b } = new Color().setRGB(red ?? 0, green, blue, SRGBColorSpace);
    const opacity = material ? opacityOf(material) : 1;
    return {
      ...PLAIN_PAINT,
      name: material?.name ?? PLAIN_PAINT.name,
      // A texture takes the colour's place, where glTF would multiply the two.
      color: image ? [1, 1, 1] : red === undefined ? PLAIN_PAINT.color : [r, g, b],
      opacity,
      alphaMode: opacity < 1 ? "BLEND" : "OPAQUE",
      image,
      imageName,
    };
  }

  return async (material, texture = colorTexture(material)) => {
    const imageName = texture && imageNameOf(texture);
    const byImage = paints.get(material) ?? paints.set(material, new Map()).get(material)!;
    if (!byImage.has(imageName)) byImage.set(imageName, await createPaint(material, imageName));
    return { paint: byImage.get(imageName)!, uvTransform: uvTransform(texture) };
  };
}
