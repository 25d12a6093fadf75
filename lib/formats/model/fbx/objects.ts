import { checkCount } from "../limits";
import type { ReadContext } from "@/lib/formats/model/read-context";
import { child, propertiesOf, textOf, textsOf, type FbxRecord } from "./records";

/** A node (which FBX calls a "Model"), a geometry, a material, a texture and so on. */
export interface FbxObject {
  kind: string;
  /** Such as "Mesh" or "NurbsSurface" for a geometry. */
  subtype: string;
  name: string;
  record: FbxRecord;
  property: (name: string) => number[] | undefined;
  /** The objects connected to this one, in order, each with the property that it feeds, if any. */
  inputs: { object: FbxObject; property: string }[];
}

const KINDS = new Set(["Model", "Geometry", "Material", "Texture", "LayeredTexture", "Video", "Deformer"]);

/** Text files write "Model::Body", and binary ones "Body\0\x01Model". */
export function bareName(fullName: string): string {
  return fullName.includes("\0") ? fullName.split("\0")[0]! : fullName.replace(/^\w*::/, "");
}

export function inputsOf(object: FbxObject, kind: string): FbxObject[] {
  return object.inputs.filter((input) => input.object.kind === kind && !input.property).map((input) => input.object);
}

/** The objects that a shape can need, connected to each other. */
export function readObjects(root: FbxRecord, { file, warn }: ReadContext): FbxObject[] {
  const records = child(root, "Objects")?.children ?? [];
  checkCount(file, "nodes", records.filter(({ name }) => name === "Model").length);
  const defaults = new Map(
    child(root, "Definitions")?.children.map((type) => [textOf(type), propertiesOf(child(type, "PropertyTemplate"))]),
  );

  const objects: FbxObject[] = [];
  const byId = new Map<string, FbxObject>();
  for (const record of records) {
    const kind = record.name;
    if (!KINDS.has(kind)) continue;
    // FBX 6 has no ids, and connects objects by their names.
    const values = textsOf(record);
    const [fullName = "", subtype = ""] = values.slice(-2);
    const own = propertiesOf(record);
    const property = (name: string): number[] | undefined => own.get(name) ?? defaults.get(kind)?.get(name);
    const object: FbxObject = { kind, subtype, name: bareName(fullName), record, property, inputs: [] };
    objects.push(object);
    if (!byId.has(values[0]!)) byId.set(values[0]!, object);
    else if (kind === "Model")
      warn(
        `${file} has two nodes with one identity, so "${object.name}" may be misplaced. Rename it and export again.`,
      );
  }

  for (const connection of child(root, "Connections")?.children ?? []) {
    const [type, from = "", to = "", property = ""] = textsOf(connection);
    const object = byId.get(from);
    if (object && (type === "OO" || type === "OP")) byId.get(to)?.inputs.push({ object, property });
  }
  return objects;
}
