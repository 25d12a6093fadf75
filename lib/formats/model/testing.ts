// Small models for tests, in each of the formats.
import { Document, Logger, WebIO } from "@gltf-transform/core";
import {
  ALL_EXTENSIONS,
  EXTMeshoptCompression,
  KHRDracoMeshCompression,
  KHRMeshQuantization,
} from "@gltf-transform/extensions";
import draco from "draco3dgltf";
import { encode } from "fast-png";
import { MeshoptEncoder } from "meshoptimizer/encoder";
import { BoxGeometry, Triangle, Vector3 } from "three";
import { boundsOfPoints, type Bounds } from "@/lib/space/box";
import { rounded } from "@/lib/space/vector";
import type { ModelFile } from "./files";
import { importModel, type ImportedModel } from "./import-model";
import { readShape } from "./read-shape";
import { METRES_PER_INCH, type Part, type Shape } from "./shape";

/** In glTF's axes and metres. */
const BOX = new BoxGeometry(72, 60, 180).translate(0, 30, 10).scale(METRES_PER_INCH, METRES_PER_INCH, METRES_PER_INCH);
const POSITIONS = new Float32Array(BOX.attributes.position!.array);
const INCHES = POSITIONS.map((metres) => metres / METRES_PER_INCH);
const INDICES = new Uint16Array(BOX.index!.array);

/** The same box in the engine's. */
export const BOX_BOUNDS: Bounds = { min: [-80, -36, 0], max: [100, 36, 60] };

export const PNG = encode({ width: 1, height: 1, data: new Uint8Array([255, 0, 0, 255]) });

export function file(name: string, content: string | Uint8Array): ModelFile {
  return { name, bytes: typeof content === "string" ? new TextEncoder().encode(content) : content };
}

export async function open(...files: ModelFile[]): Promise<ImportedModel & Shape & { bounds: Bounds }> {
  const model = await importModel(files, { draco: () => draco.createDecoderModule() });
  const shape = await readShape(model.glb);
  const { min, max } = boundsOfPoints(shape.parts.map((part) => part.triangles));
  return { ...model, ...shape, bounds: { min: rounded(min), max: rounded(max) } };
}

export function areaOf(parts: Part[]): number {
  let area = 0;
  for (const { triangles } of parts) {
    const corner = (at: number): Vector3 => new Vector3().fromArray(triangles, at);
    for (let at = 0; at < triangles.length; at += 9)
      area += new Triangle(corner(at), corner(at + 3), corner(at + 6)).getArea();
  }
  return area;
}

/** One node, "Body", whose texture is "paint.png". */
export function boxDocument(): Document {
  const document = new Document().setLogger(new Logger(Logger.Verbosity.SILENT));
  const buffer = document.createBuffer().setURI("car.bin");
  const uvs = new Float32Array(BOX.attributes.uv!.array);
  const texture = document.createTexture().setImage(PNG).setMimeType("image/png").setURI("paint.png");
  const primitive = document
    .createPrimitive()
    .setAttribute("POSITION", document.createAccessor("", buffer).setType("VEC3").setArray(POSITIONS.slice()))
    .setAttribute("TEXCOORD_0", document.createAccessor("", buffer).setType("VEC2").setArray(uvs))
    .setIndices(document.createAccessor("", buffer).setArray(INDICES.slice()))
    .setMaterial(document.createMaterial().setBaseColorTexture(texture));
  document.createScene().addChild(document.createNode("Body").setMesh(document.createMesh().addPrimitive(primitive)));
  return document;
}

export const PACKINGS: Record<string, (document: Document) => unknown> = {
  plain: () => {},
  Draco: (document) => document.createExtension(KHRDracoMeshCompression).setRequired(true),
  meshopt: (document) => document.createExtension(EXTMeshoptCompression).setRequired(true),
  quantized(document) {
    document.createExtension(KHRMeshQuantization).setRequired(true);
    const position = document.getRoot().listAccessors()[0]!;
    position.setArray(Int16Array.from(POSITIONS, (metres) => (metres / 4) * 32767)).setNormalized(true);
    document.getRoot().listNodes()[0]!.setScale([4, 4, 4]);
  },
};

export async function asGlb(document: Document): Promise<ModelFile> {
  await MeshoptEncoder.ready;
  const io = new WebIO()
    .setLogger(document.getLogger())
    .registerExtensions(ALL_EXTENSIONS)
    .registerDependencies({ "meshopt.encoder": MeshoptEncoder, "draco3d.encoder": await draco.createEncoderModule() });
  return file("car.glb", await io.writeBinary(document));
}

export async function boxGltf(): Promise<{ text: string; buffer: ModelFile; texture: ModelFile }> {
  const { json, resources } = await new WebIO().writeJSON(boxDocument());
  return {
    text: JSON.stringify(json),
    buffer: file("car.bin", resources["car.bin"]!),
    texture: file("paint.png", PNG),
  };
}

function inThrees(values: ArrayLike<number>): number[][] {
  return Array.from({ length: values.length / 3 }, (_, row) => Array.from(values).slice(row * 3, row * 3 + 3));
}

export const BOX_MTL = "newmtl paint\nKd 1 1 1\nmap_Kd paint.png\n";

export const BOX_OBJ = [
  ...["mtllib car.mtl", "o Body"],
  ...inThrees(INCHES).map((position) => `v ${position.join(" ")}`),
  ...["vt 0 0", "usemtl paint"],
  ...inThrees(INDICES).map((corners) => `f ${corners.map((corner) => `${corner + 1}/1`).join(" ")}`),
].join("\n");

/** As text, with a unit that the engine ignores and a marker for the driver's seat at 10, 16, 4. */
export const BOX_FBX = `; FBX 7.4.0 project file
FBXHeaderExtension:  {
\tFBXVersion: 7400
}
GlobalSettings:  {
\tProperties70:  {
\t\tP: "UnitScaleFactor", "double", "Number", "",100
\t}
}
Objects:  {
\tGeometry: 1, "Geometry::", "Mesh" {
\t\tVertices: *${POSITIONS.length} {
\t\t\ta: ${INCHES.join()}
\t\t}
\t\tPolygonVertexIndex: *${INDICES.length} {
\t\t\ta: ${Array.from(INDICES, (corner, at) => (at % 3 === 2 ? ~corner : corner)).join()}
\t\t}
\t}
\tModel: 2, "Model::Body", "Mesh" {
\t}
\tModel: 3, "Model::Driver seat", "Null" {
\t\tProperties70:  {
\t\t\tP: "Lcl Translation", "Lcl Translation", "", "A",16,4,10
\t\t}
\t}
}
Connections:  {
\tC: "OO",2,0
\tC: "OO",3,0
\tC: "OO",1,2
}
`;
