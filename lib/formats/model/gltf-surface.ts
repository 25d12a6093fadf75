import { Primitive, type Accessor, type Material, type Texture, type TextureInfo } from "@gltf-transform/core";
import type { PBRSpecularGlossiness, Transform, Transmission } from "@gltf-transform/extensions";
import { BufferAttribute, BufferGeometry, Matrix3 } from "three";
import { damaged } from "./model-error";
import { usableImage, type ReadContext } from "./read-context";
import { PLAIN_PAINT, type Paint, type Surface } from "./scene";

/** Glass that lets all light through would vanish in a renderer without refraction. */
const CLEAREST_GLASS = 0.3;

function colourSource(material: Material): { factor: number[]; texture: Texture | null; info: TextureInfo | null } {
  const older = material.getExtension<PBRSpecularGlossiness>("KHR_materials_pbrSpecularGlossiness");
  return older
    ? { factor: older.getDiffuseFactor(), texture: older.getDiffuseTexture(), info: older.getDiffuseTextureInfo() }
    : {
        factor: material.getBaseColorFactor(),
        texture: material.getBaseColorTexture(),
        info: material.getBaseColorTextureInfo(),
      };
}

export function readPaint(material: Material, context: ReadContext): Paint {
  const { factor, texture } = colourSource(material);
  const [red = 1, green = 1, blue = 1, alpha = 1] = factor;
  const transmission = material.getExtension<Transmission>("KHR_materials_transmission")?.getTransmissionFactor() ?? 0;
  // The factors of maps that are not kept stand at 1, which alone would make everything glowing metal.
  const mapped = material.getMetallicRoughnessTexture() ?? material.getExtension("KHR_materials_pbrSpecularGlossiness");
  return {
    name: material.getName(),
    color: [red, green, blue],
    opacity: transmission > 0 ? Math.max(CLEAREST_GLASS, alpha * (1 - transmission)) : alpha,
    alphaMode: transmission > 0 ? "BLEND" : material.getAlphaMode(),
    metallic: mapped ? PLAIN_PAINT.metallic : material.getMetallicFactor(),
    roughness: mapped ? PLAIN_PAINT.roughness : material.getRoughnessFactor(),
    emissive: material.getEmissiveTexture() ? PLAIN_PAINT.emissive : material.getEmissiveFactor(),
    image: texture && usableImage(texture.getName(), texture.getImage() ?? undefined, context),
  };
}

/** The corners of a primitive's triangles, three to each. Points and lines have none. */
function triangleCorners(primitive: Primitive, vertices: number): Uint32Array {
  const listed = primitive.getIndices()?.getArray() ?? Uint32Array.from({ length: vertices }, (_, vertex) => vertex);
  const mode = primitive.getMode();
  if (mode === Primitive.Mode.TRIANGLES)
    return Uint32Array.from(listed.subarray(0, listed.length - (listed.length % 3)));
  const fan = mode === Primitive.Mode.TRIANGLE_FAN;
  if (!fan && mode !== Primitive.Mode.TRIANGLE_STRIP) return new Uint32Array();
  const corners = new Uint32Array(Math.max(0, listed.length - 2) * 3);
  for (let at = 0; at < listed.length - 2; at++) {
    const turned = fan ? 0 : at % 2;
    corners.set([listed[fan ? 0 : at]!, listed[at + 1 + turned]!, listed[at + 2 - turned]!], at * 3);
  }
  return corners;
}

/** Copies the given vertices as floats, which also undoes quantization. */
function gather(accessor: Accessor, vertices: number[], size: number): BufferAttribute {
  const values = new Float32Array(vertices.length * size);
  const element: number[] = [];
  for (const [at, vertex] of vertices.entries()) {
    accessor.getElement(vertex, element);
    for (let component = 0; component < size; component++) values[at * size + component] = element[component]!;
  }
  return new BufferAttribute(values, size);
}

function uvMatrix(transform: Transform): Matrix3 {
  return new Matrix3()
    .makeScale(...transform.getScale())
    .premultiply(new Matrix3().makeRotation(-transform.getRotation()))
    .premultiply(new Matrix3().makeTranslation(...transform.getOffset()));
}

export function readSurface(primitive: Primitive, paint: Paint, file: string): Surface | null {
  const position = primitive.getAttribute("POSITION");
  const corners = position && triangleCorners(primitive, position.getCount());
  if (!position || !corners?.length) return null;

  // Primitives may share one long list of vertices, so each takes only those that it uses.
  const vertexCount = position.getCount();
  const renumbered = new Map<number, number>();
  for (const [at, vertex] of corners.entries()) {
    if (vertex >= vertexCount) throw damaged(file, "a triangle uses a vertex that does not exist");
    if (!renumbered.has(vertex)) renumbered.set(vertex, renumbered.size);
    corners[at] = renumbered.get(vertex)!;
  }
  const vertices = [...renumbered.keys()];

  const material = primitive.getMaterial();
  const info = material && paint.image && colourSource(material).info;
  const transform = info?.getExtension<Transform>("KHR_texture_transform");
  const uv = info && primitive.getAttribute(`TEXCOORD_${transform?.getTexCoord() ?? info.getTexCoord()}`);
  const normal = primitive.getAttribute("NORMAL");
  const color = primitive.getAttribute("COLOR_0");

  const geometry = new BufferGeometry().setIndex(new BufferAttribute(corners, 1));
  geometry.setAttribute("position", gather(position, vertices, 3));
  if (normal) geometry.setAttribute("normal", gather(normal, vertices, 3));
  if (color) geometry.setAttribute("color", gather(color, vertices, 3));
  if (uv)
    geometry.setAttribute("uv", gather(uv, vertices, 2).applyMatrix3(transform ? uvMatrix(transform) : new Matrix3()));
  return { geometry, paint };
}
