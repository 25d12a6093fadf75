import { baseName } from "@/lib/formats/model/files";
import { MODEL_LIMITS } from "@/lib/formats/model/limits";
import { usableImage } from "@/lib/formats/model/reading";
import { PLAIN_PAINT, type Image, type Paint, type Surface } from "@/lib/formats/model/scene";
import { multiply, ONE } from "@/lib/space/vector";
import type { Build } from "./build";
import { listed, type ModelNode } from "./nodes";
import type { PlacedMesh } from "./render-meshes";
import { attempt, findBeside, once, readText } from "./source";
import { parseVmat } from "./vmat";

/** The other half of a shape is for its triangles, so that textures never make it too large to store. */
const IMAGE_BYTES = MODEL_LIMITS.bytes / 2;
/** These come with the engine, so a project is not expected to have them. */
const ENGINE_FILE = /^(materials\/(default|dev|tools|error)\b|dev\/)/i;
const NAMES_IN_WARNING = 3;

/** The engine drops everything after a dot, so that "Paint.001" is "paint.vmat". */
const materialName = (name: string): string => name.replaceAll("\\", "/").split(".")[0]!.toLowerCase();

/** Gives the .vmat that the model puts in the place of a mesh's material, if any. */
function remapper(nodes: ModelNode[]): (material: string) => string | undefined {
  const group = listed(nodes, "MaterialGroupList").find(({ type }) => type === "DefaultMaterialGroup")?.fields;
  if (group?.flag("use_global_default")) return () => group.text("global_default_material");
  const remaps = new Map(group?.objects("remaps").map((remap) => [materialName(remap.text("from")), remap.text("to")]));
  return (material) => remaps.get(materialName(material));
}

function plainWarning(path: string, files: string[]): string {
  const others = files.length - NAMES_IN_WARNING;
  const names = [...files.slice(0, NAMES_IN_WARNING), ...(others > 0 ? [`${others} more`] : [])];
  const subject = `${new Intl.ListFormat("en-GB").format(names)} ${files.length > 1 ? "are" : "is"}`;
  return `Parts of ${path} are plain: ${subject} missing, too large, or not a material, PNG, JPEG or WebP.`;
}

/** Gives each surface the colours of its .vmat, or else those of its mesh file. */
export async function paintMeshes(meshes: PlacedMesh[], { path, project, nodes, warn }: Build): Promise<void> {
  const remap = remapper(nodes);
  const unusable = new Set<string>();
  function note(reference: string): null {
    if (!ENGINE_FILE.test(reference)) unusable.add(baseName(reference));
    return null;
  }

  let imageBytes = 0;
  const imageAt = once(async (file): Promise<Image | null> => {
    const bytes = imageBytes < IMAGE_BYTES ? await attempt(() => project.read(file)) : undefined;
    const image = usableImage(file, bytes, { warn: () => {} });
    if (!image || imageBytes + image.bytes.length > IMAGE_BYTES) return note(file);
    imageBytes += image.bytes.length;
    return image;
  });

  const vmatPaint = once(async (reference): Promise<Paint | null> => {
    const file = await project.find(reference);
    const text = file && (await attempt(() => readText(file, project)));
    if (!text) return null;
    const paint = parseVmat(text, baseName(reference));
    if (!paint.imageName) return paint;
    const texture = await project.find(paint.imageName);
    const image = texture ? await imageAt(texture) : note(paint.imageName);
    return image ? { ...paint, image } : { ...paint, color: multiply(paint.color, PLAIN_PAINT.color) };
  });

  async function repaint(own: Paint, mesh: string): Promise<Paint> {
    const vmat = remap(own.name);
    // A material that is not remapped may be named after its .vmat.
    const replaced = await vmatPaint(vmat || `${materialName(own.name)}.vmat`);
    if (replaced) return replaced;
    if (vmat) note(vmat);
    if (own.image || !own.imageName) return own;
    const texture = await findBeside(mesh, own.imageName, project);
    const image = texture ? await imageAt(texture) : note(own.imageName);
    return image ? { ...own, image, color: ONE } : own;
  }

  const paints = new Map<Paint, Paint>();
  async function paint(surface: Surface, mesh: string): Promise<void> {
    if (!paints.has(surface.paint)) paints.set(surface.paint, await repaint(surface.paint, mesh));
    surface.paint = paints.get(surface.paint)!;
  }

  for (const mesh of meshes) {
    for (const surface of mesh.parts.flatMap(({ surfaces }) => surfaces)) await paint(surface, mesh.path);
  }
  if (unusable.size > 0) warn(plainWarning(path, [...unusable]));
}
