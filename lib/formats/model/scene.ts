import { BufferAttribute, Matrix3, Matrix4, type BufferGeometry } from "three";
import type { Vec3 } from "@/lib/space/vector";
import { METRES_PER_INCH } from "./shape";

/** As much of a material as it takes to recognise a vehicle. Colours are linear. */
export interface Paint {
  name: string;
  color: Vec3;
  opacity: number;
  alphaMode: "OPAQUE" | "MASK" | "BLEND";
  metallic: number;
  roughness: number;
  emissive: Vec3;
  image: Image | null;
  /** The colour texture as the file refers to it, whether or not it was found. */
  imageName?: string;
}

export interface Image {
  bytes: Uint8Array;
  mimeType: string;
}

export const PLAIN_PAINT: Paint = {
  name: "Plain",
  color: [0.6, 0.6, 0.6],
  opacity: 1,
  alphaMode: "OPAQUE",
  metallic: 0,
  roughness: 0.7,
  emissive: [0, 0, 0],
  image: null,
};

/** Triangles of one paint. The geometry has `position`, and may have an index, `normal`, `uv` and `color`. */
export interface Surface {
  geometry: BufferGeometry;
  paint: Paint;
}

export interface ScenePart {
  name: string;
  /** What a .vmdl's `import_filter` matches: the geometry's name, or the node's where it has none. */
  meshName: string;
  helper: boolean;
  collider?: boolean;
  surfaces: Surface[];
}

export interface SceneMarker {
  name: string;
  kind: "seat" | "exit";
  position: Vec3;
}

/** What every reader gives: no hierarchy, with all transforms applied, in glTF's axes and metres. */
export interface Scene {
  parts: ScenePart[];
  markers: SceneMarker[];
  /** Whether its file's numbers were read as inches, and not as metres. */
  isInInches?: boolean;
  /** Some of what a player collides with could not be read. */
  partial?: boolean;
  /** Where each of an FBX's nodes stands, by name: in the scene's axes, but in inches. */
  bones?: Map<string, Matrix4>;
}

/** The engine takes the numbers in an FBX or OBJ as inches. */
export const INCHES_TO_METRES = new Matrix4().makeScale(METRES_PER_INCH, METRES_PER_INCH, METRES_PER_INCH);

/** FBX and OBJ count a texture's rows from the bottom, and glTF from the top. */
export const FLIP_ROWS = new Matrix3(1, 0, 0, 0, -1, 1, 0, 0, 1);

export function triangleCount(geometry: BufferGeometry): number {
  return Math.floor((geometry.index ?? geometry.getAttribute("position")).count / 3);
}

/** Transforms a geometry in place. A mirroring transform would turn it inside out, so its triangles are rewound. */
export function bake(geometry: BufferGeometry, matrix: Matrix4): BufferGeometry {
  geometry.applyMatrix4(matrix);
  if (matrix.determinant() >= 0) return geometry;
  const { index } = geometry;
  const rewound = Uint32Array.from({ length: triangleCount(geometry) * 3 }, (_, corner) => {
    const opposite = corner + 2 - 2 * (corner % 3);
    return index ? index.getX(opposite) : opposite;
  });
  return geometry.setIndex(new BufferAttribute(rewound, 1));
}
