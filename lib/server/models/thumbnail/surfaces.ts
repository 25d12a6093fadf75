import { Logger, WebIO, type Primitive, type Texture } from "@gltf-transform/core";
import { EXTTextureWebP } from "@gltf-transform/extensions";
import { BoxGeometry, BufferAttribute, Matrix4 } from "three";
import { shapeMatrix } from "@/lib/layout/calibrate";
import type { Calibration } from "@/lib/layout/calibration";
import type { Body } from "@/lib/space/body";
import type { Colour, Shader } from "./picture";
import { samplerOf, type Sampler } from "./texture";

/** Triangles of one paint, in the vehicle's space. */
export interface Surface {
  positions: ArrayLike<number>;
  indices: ArrayLike<number>;
  isGlass: boolean;
  /** The unlit colour of the triangle between three vertices. */
  paint: (first: number, second: number, third: number) => Shader;
}

const BOX_COLOUR: Colour = [0.36, 0.4, 0.48, 1];

export function surfacesOfBody({ boxes }: Body): Surface[] {
  return boxes.map(({ center, size }) => {
    const { attributes, index } = new BoxGeometry(...size).translate(...center);
    return {
      positions: attributes.position!.array,
      indices: index!.array,
      isGlass: false,
      paint: () => () => BOX_COLOUR,
    };
  });
}

export async function surfacesOfShape(glb: Uint8Array, calibration: Calibration): Promise<Surface[]> {
  const io = new WebIO().setLogger(new Logger(Logger.Verbosity.SILENT)).registerExtensions([EXTTextureWebP]);
  const root = (await io.readBinary(new Uint8Array(glb))).getRoot();
  const samplers = new Map(root.listTextures().map((texture) => [texture, samplerOf(texture)]));
  const matrix = new Matrix4().fromArray(shapeMatrix(calibration));
  return root
    .listNodes()
    .filter((node) => !calibration.hiddenParts.includes(node.getName()))
    .flatMap((node) => node.getMesh()?.listPrimitives() ?? [])
    .map((primitive) => {
      const positions = Float32Array.from(primitive.getAttribute("POSITION")!.getArray()!);
      return {
        positions: new BufferAttribute(positions, 3).applyMatrix4(matrix).array,
        indices: primitive.getIndices()!.getArray()!,
        isGlass: primitive.getMaterial()?.getAlphaMode() === "BLEND",
        paint: paintOf(primitive, samplers),
      };
    });
}

function paintOf(primitive: Primitive, samplers: Map<Texture | null, Sampler | null>): Surface["paint"] {
  const material = primitive.getMaterial();
  const factor = material?.getBaseColorFactor() ?? BOX_COLOUR;
  const mode = material?.getAlphaMode() ?? "OPAQUE";
  const sample = samplers.get(material?.getBaseColorTexture() ?? null);
  const [uvs, tints] = [primitive.getAttribute("TEXCOORD_0"), primitive.getAttribute("COLOR_0")];

  return (...vertices) => {
    const [uv, tint] = [uvs, tints].map(
      (values) => values && vertices.map((vertex) => values.getElement<number[]>(vertex, [])),
    );
    return (a, b, c) => {
      const mix = (corners: number[][], at: number): number =>
        a * corners[0]![at]! + b * corners[1]![at]! + c * corners[2]![at]!;
      const texel = uv && sample?.(mix(uv, 0), mix(uv, 1));
      const channel = (at: number): number => factor[at]! * (texel?.[at] ?? 1) * (tint && at < 3 ? mix(tint, at) : 1);
      const opacity = mode === "BLEND" ? channel(3) : mode === "MASK" ? Math.round(channel(3)) : 1;
      return [channel(0), channel(1), channel(2), opacity];
    };
  };
}
