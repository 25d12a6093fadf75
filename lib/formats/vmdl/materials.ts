import { baseName } from "@/lib/formats/model/files";
import { MODEL_LIMITS } from "@/lib/formats/model/limits";
import { usableImage } from "@/lib/formats/model/read-context";
import { PLAIN_PAINT, type Image, type Paint, type Surface } from "@/lib/formats/model/scene";
import { multiply, ONE } from "@/lib/space/vector";
import type { Build } from "./build";
import type { MeshFile } from "./mesh-files";
import { remapper, withoutSuffix } from "./remaps";
import { attempt, findBeside, once, readText } from "./source";
import { parseVmat } from "./vmat";

/** The other half of a shape is for its triangles, so that textures never make it too large to store. */
const IMAGE_BYTES = MODEL_LIMITS.bytes / 2;
/** These come with the engine, so a project is not expected to have them. */
const ENGINE_FILE = /^(materials\/(default|dev|tools|error)\b|dev\/)/i;
const NAMES_IN_WARNING = 3;

function plainWarning(path: string, files: string[]): string {
  const others = files.length - NAMES_IN_WARNING;
  const names = [...files.slice(0, NAMES_IN_WARNING), ...(others > 0 ? [`${others} more`] : [])];
  const subject = `${new Intl.ListFormat("en-GB").format(names)} ${files.length > 1 ? "are" : "is"}`;
  return `Parts of ${path} are plain: ${subject} missing, too large, or not a material, PNG, JPEG or WebP.`;
}

function applyPaint(surface: Surface, paint: Paint): void {
  const { geometry } = surface;
  // Under a texture, vertex colours are masks for the shader.
  if (paint.image) geometry.deleteAttribute("color");
  surface.paint = paint.image && !geometry.hasAttribute("uv") ? { ...paint, image: null } : paint;
}

/** Gives each surface the colours of its .vmat, or else those of its mesh file. */
export async function paintMeshes(meshes: MeshFile[], { path, project, nodes, warn }: Build): Promise<void> {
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

  const vmatPaint = once(async (file): Promise<Paint | null> => {
    const text = await attempt(() => readText(file, project));
    if (!text) return null;
    const paint = parseVmat(text, baseName(file));
    if (!paint.imageName) return paint;
    const texture = await project.find(paint.imageName);
    const image = texture ? await imageAt(texture) : note(paint.imageName);
    return image ? { ...paint, image } : { ...paint, color: multiply(paint.color, PLAIN_PAINT.color) };
  });

  async function repaint(own: Paint, material: string, mesh: string): Promise<Paint> {
    // A material that is not remapped may be named after its .vmat.
    const remapped = remap(material);
    const vmat = remapped || `${withoutSuffix(material)}.vmat`;
    const file = (await project.find(vmat)) ?? (remapped ? undefined : await findBeside(mesh, vmat, project));
    const replaced = file && (await vmatPaint(file));
    if (replaced) return replaced;
    if (remapped) note(remapped);
    if (own.image || !own.imageName) return own;
    const texture = await findBeside(mesh, own.imageName, project);
    const image = texture ? await imageAt(texture) : note(own.imageName);
    return image ? { ...own, image, color: ONE } : own;
  }

  const paints = new Map<Paint | string, Paint>();
  for (const mesh of meshes) {
    for (const { meshName, surfaces } of mesh.parts) {
      for (const surface of surfaces) {
        // The engine names a missing material after its mesh.
        const bare = surface.paint.name === PLAIN_PAINT.name;
        const key = bare ? meshName : surface.paint;
        if (!paints.has(key))
          paints.set(key, await repaint(surface.paint, bare ? meshName : surface.paint.name, mesh.path));
        applyPaint(surface, paints.get(key)!);
      }
    }
  }
  if (unusable.size > 0) warn(plainWarning(path, [...unusable]));
}
