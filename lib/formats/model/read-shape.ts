import { Logger, WebIO, type Primitive } from "@gltf-transform/core";
import { EXTTextureWebP } from "@gltf-transform/extensions";
import { METRES_PER_INCH, type Shape } from "./shape";

function engineTriangles(primitives: Primitive[]): Float32Array {
  const corners = primitives.reduce((sum, primitive) => sum + primitive.getIndices()!.getCount(), 0);
  const triangles = new Float32Array(corners * 3);
  let at = 0;
  for (const primitive of primitives) {
    const positions = primitive.getAttribute("POSITION")!.getArray()!;
    for (const vertex of primitive.getIndices()!.getArray()!) {
      triangles[at++] = positions[vertex * 3 + 2]! / METRES_PER_INCH;
      triangles[at++] = positions[vertex * 3]! / METRES_PER_INCH;
      triangles[at++] = positions[vertex * 3 + 1]! / METRES_PER_INCH;
    }
  }
  return triangles;
}

/** Reads a GLB that `importModel` wrote or `validateShape` accepted. */
export async function readShape(glb: Uint8Array): Promise<Shape> {
  const io = new WebIO().setLogger(new Logger(Logger.Verbosity.SILENT)).registerExtensions([EXTTextureWebP]);
  // The reader needs bytes that start on a word, which a slice of a database row may not.
  const document = await io.readBinary(glb.byteOffset % 4 === 0 ? glb : new Uint8Array(glb));
  const { unit, partial } = document.getRoot().getExtras();
  const shape: Shape = { parts: [], markers: [], isInInches: unit === "inch", partial: partial === true };
  for (const node of document.getRoot().listNodes()) {
    const name = node.getName();
    const mesh = node.getMesh();
    const { helper, collider, data: kind } = node.getExtras();
    const [x, y, z] = node.getTranslation();
    if (mesh) {
      const triangles = engineTriangles(mesh.listPrimitives());
      shape.parts.push({ name, helper: helper === true, collider: collider === true, triangles });
    } else if (kind === "seat" || kind === "exit") {
      shape.markers.push({ name, kind, offset: [z / METRES_PER_INCH, x / METRES_PER_INCH, y / METRES_PER_INCH] });
    }
  }
  return shape;
}
