import { BufferAttribute, BufferGeometry, Color, SRGBColorSpace } from "three";
import { checkCount } from "../limits";
import { damaged } from "../model-error";
import { triangulate } from "../triangulate";
import { child, eachNumber, numbersOf, textOf, type FbxRecord } from "./records";

/** The triangles of a mesh that share a material. Both numbers are places in the lists of the node that shows it. */
export interface MeshPiece {
  geometry: BufferGeometry;
  material: number;
  /** Only in FBX 6, where a texture belongs to faces and not to a material. */
  texture: number | undefined;
}

/** Every face's corners in one list, with the vertex and the face of each. */
interface Corners {
  vertices: number[];
  faces: number[];
}

/** Gives one component of a value, such as a normal, at a corner. */
type Layer = (corner: number, component: number) => number;

/** The last corner of each face is marked by having its bits inverted. */
function readCorners(file: string, mesh: FbxRecord): Corners {
  const corners: Corners = { vertices: [], faces: [] };
  let [face, sides, triangles] = [0, 0, 0];
  for (const index of eachNumber(child(mesh, "PolygonVertexIndex"))) {
    if (++sides > 2) checkCount(file, "triangles", ++triangles);
    corners.vertices.push(index < 0 ? ~index : index);
    corners.faces.push(face);
    if (index < 0) [face, sides] = [face + 1, 0];
  }
  return corners;
}

function readLayer(
  element: FbxRecord | undefined,
  [valuesName, indexName]: [string, string?],
  size: number,
  { vertices, faces }: Corners,
): Layer | undefined {
  const values = numbersOf(child(element, valuesName));
  if (values.length === 0) return undefined;
  const indirect = indexName && textOf(child(element, "ReferenceInformationType")) !== "Direct";
  const index = numbersOf(indirect ? child(element, indexName) : undefined);
  const mapping = textOf(child(element, "MappingInformationType"));
  const places = mapping.startsWith("ByVert") ? vertices : mapping === "ByPolygon" ? faces : undefined;
  return (corner, component) => {
    const place = mapping === "AllSame" ? 0 : (places?.[corner] ?? corner);
    return values[(index[place] ?? place) * size + component] || 0;
  };
}

function gather(layer: Layer, corners: number[], size: number): BufferAttribute {
  const values = new Float32Array(corners.length * size);
  for (let at = 0; at < values.length; at++) values[at] = layer(corners[Math.floor(at / size)]!, at % size);
  return new BufferAttribute(values, size);
}

function toLinear(colors: BufferAttribute): BufferAttribute {
  const color = new Color();
  for (let at = 0; at < colors.count; at++) {
    color.setRGB(colors.getX(at), colors.getY(at), colors.getZ(at), SRGBColorSpace).toArray(colors.array, at * 3);
  }
  return colors;
}

export function readMesh(file: string, mesh: FbxRecord): MeshPiece[] {
  const corners = readCorners(file, mesh);
  const { vertices, faces } = corners;
  const positions = numbersOf(child(mesh, "Vertices"));
  if (!vertices.every((vertex) => vertex >= 0 && vertex * 3 + 2 < positions.length)) {
    throw damaged(file, "a face uses a vertex that does not exist");
  }
  const position: Layer = (corner, component) => positions[vertices[corner]! * 3 + component]!;
  const normal = readLayer(child(mesh, "LayerElementNormal"), ["Normals", "NormalsIndex"], 3, corners);
  const uv = readLayer(child(mesh, "LayerElementUV"), ["UV", "UVIndex"], 2, corners);
  const color = readLayer(child(mesh, "LayerElementColor"), ["Colors", "ColorIndex"], 4, corners);
  const materialAt = readLayer(child(mesh, "LayerElementMaterial"), ["Materials"], 1, corners);
  const textureAt = readLayer(child(mesh, "LayerElementTexture"), ["TextureId"], 1, corners);

  const pieces = new Map<string, { material: number; texture: number | undefined; used: number[] }>();
  for (let start = 0, end = 0; start < vertices.length; start = end) {
    const face: number[] = [];
    while (faces[end] === faces[start]) face.push(vertices[end++]!);
    if (face.length < 3) continue;
    const [material, texture] = [materialAt?.(start, 0) ?? 0, textureAt?.(start, 0)];
    const key = `${material} ${texture}`;
    if (!pieces.has(key)) checkCount(file, "materials", pieces.set(key, { material, texture, used: [] }).size);
    const { used } = pieces.get(key)!;
    for (const place of triangulate(file, positions, face)) used.push(start + place);
  }

  return [...pieces.values()]
    .filter(({ used }) => used.length > 0)
    .map(({ used, ...piece }) => {
      const geometry = new BufferGeometry().setAttribute("position", gather(position, used, 3));
      if (normal) geometry.setAttribute("normal", gather(normal, used, 3));
      if (color) geometry.setAttribute("color", toLinear(gather(color, used, 3)));
      if (uv) geometry.setAttribute("uv", gather(uv, used, 2));
      return { ...piece, geometry };
    });
}
