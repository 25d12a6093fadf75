import {
  Document,
  Logger,
  WebIO,
  type Accessor,
  type Material,
  type Primitive,
  type Texture,
} from "@gltf-transform/core";
import { EXTTextureWebP } from "@gltf-transform/extensions";
import type { BufferGeometry } from "three";
import { mergeGeometries, mergeVertices } from "three/examples/jsm/utils/BufferGeometryUtils.js";
import type { Image, Paint, Scene, Surface } from "./scene";
import { uniqueNames } from "./scene-shape";

const SEMANTICS = { position: "POSITION", normal: "NORMAL", uv: "TEXCOORD_0", color: "COLOR_0" };
const WELD_METRES = 1e-5;

/** One indexed geometry for each paint, since each costs the viewport a draw call. */
function joinSurfaces(surfaces: Surface[]): Surface[] {
  const byPaint = new Map<Paint, Map<string, BufferGeometry[]>>();
  for (const { geometry: whole, paint } of surfaces) {
    const geometry = paint.image || !whole.hasAttribute("uv") ? whole : whole.clone().deleteAttribute("uv");
    const byLayout = byPaint.get(paint) ?? byPaint.set(paint, new Map()).get(paint)!;
    const layout = [geometry.index !== null, ...Object.keys(geometry.attributes)].join();
    (byLayout.get(layout) ?? byLayout.set(layout, []).get(layout)!).push(geometry);
  }
  return [...byPaint].flatMap(([paint, byLayout]) =>
    [...byLayout.values()].map((geometries) => {
      const joined = geometries.length > 1 ? mergeGeometries(geometries) : geometries[0]!;
      return { paint, geometry: joined.index ? joined : mergeVertices(joined, WELD_METRES) };
    }),
  );
}

function unit(value: number): number {
  return Math.min(1, Math.max(0, value)) || 0;
}

/** Writes a scene as a shape: a GLB with one root node for each part and marker, which needs nothing else to show. */
export function writeShape({ parts, markers, isInInches, partial }: Scene): Promise<Uint8Array> {
  const document = new Document();
  if (isInInches) document.getRoot().setExtras({ unit: "inch", ...(partial && { partial }) });
  const buffer = document.createBuffer();
  const scene = document.createScene();
  document.getRoot().setDefaultScene(scene);
  const textures = new Map<Uint8Array, Texture>();
  const materials = new Map<Paint, Material>();

  function textureFor({ bytes, mimeType }: Image): Texture {
    if (mimeType === "image/webp") document.createExtension(EXTTextureWebP).setRequired(true);
    if (!textures.has(bytes)) {
      textures.set(bytes, document.createTexture().setImage(new Uint8Array(bytes)).setMimeType(mimeType));
    }
    return textures.get(bytes)!;
  }

  function createMaterial({ color, emissive, ...paint }: Paint): Material {
    // Both sides are drawn, because the designer looks at bodywork from inside and through a section cut.
    return document
      .createMaterial(paint.name)
      .setDoubleSided(true)
      .setBaseColorFactor([unit(color[0]), unit(color[1]), unit(color[2]), unit(paint.opacity)])
      .setBaseColorTexture(paint.image && textureFor(paint.image))
      .setEmissiveFactor([unit(emissive[0]), unit(emissive[1]), unit(emissive[2])])
      .setAlphaMode(paint.alphaMode)
      .setMetallicFactor(unit(paint.metallic))
      .setRoughnessFactor(unit(paint.roughness));
  }

  function accessor(
    values: Float32Array<ArrayBuffer> | Uint16Array<ArrayBuffer> | Uint32Array<ArrayBuffer>,
    size: number,
  ): Accessor {
    const type = size === 1 ? "SCALAR" : size === 2 ? "VEC2" : "VEC3";
    return document.createAccessor("", buffer).setType(type).setArray(values);
  }

  function createPrimitive({ geometry, paint }: Surface): Primitive {
    if (!materials.has(paint)) materials.set(paint, createMaterial(paint));
    const Indices = geometry.getAttribute("position").count < 0xffff ? Uint16Array : Uint32Array;
    const primitive = document.createPrimitive().setMaterial(materials.get(paint)!);
    for (const [name, semantic] of Object.entries(SEMANTICS)) {
      const attribute = geometry.attributes[name];
      if (attribute) primitive.setAttribute(semantic, accessor(new Float32Array(attribute.array), attribute.itemSize));
    }
    return primitive.setIndices(accessor(new Indices(geometry.index!.array), 1));
  }

  const partName = uniqueNames();
  for (const { name, helper, collider, surfaces } of parts) {
    const mesh = document.createMesh();
    for (const surface of joinSurfaces(surfaces)) mesh.addPrimitive(createPrimitive(surface));
    scene.addChild(
      document
        .createNode(partName(name))
        .setMesh(mesh)
        .setExtras({ ...(helper && { helper }), ...(collider && { collider }) }),
    );
  }
  for (const { name, kind, position } of markers) {
    scene.addChild(
      document
        .createNode(partName(name))
        .setTranslation([...position])
        .setExtras({ data: kind }),
    );
  }
  return new WebIO()
    .setLogger(new Logger(Logger.Verbosity.SILENT))
    .registerExtensions([EXTTextureWebP])
    .writeBinary(document);
}
