import { expose, transfer } from "comlink";
import type { DecoderModule } from "draco3dgltf";
import { baseName, type ModelFile } from "@/lib/formats/model/files";
import { importModel, packShape, type ImportedModel, type ImportProgress } from "@/lib/formats/model/import-model";
import { readShape } from "@/lib/formats/model/read-shape";
import type { Shape } from "@/lib/formats/model/shape";
import type { Prefab } from "@/lib/formats/prefab/read-prefab";
import { buildVmdl } from "@/lib/formats/project/build-model";
import type { Project } from "@/lib/formats/project/project";
import { boundsOfPoints } from "@/lib/space/box";
import type { Calibration } from "@/lib/layout/calibration";
import { prepareGeometry } from "@/lib/layout/geometry";
import { measureVehicle } from "@/lib/layout/measure-vehicle";

declare function importScripts(url: string): void;
declare function DracoDecoderModule(options: { locateFile: () => string }): Promise<DecoderModule>;

/** Served as they are, not bundled: the decoder's script asks for Node's file system, which a bundler would look for. */
function loadDraco(): Promise<DecoderModule> {
  const served = (asset: URL): string => new URL(asset.href, self.origin).href;
  importScripts(served(new URL("draco3dgltf/draco_decoder_gltf_nodejs.js", import.meta.url)));
  return DracoDecoderModule({
    locateFile: () => served(new URL("draco3dgltf/draco_decoder_gltf.wasm", import.meta.url)),
  });
}

let shape: Shape;

const meshes = {
  async convert(files: ModelFile[], onProgress: (progress: ImportProgress) => void) {
    const model = await importModel(files, { draco: loadDraco, onProgress });
    return transfer(model, [model.glb.buffer]);
  },

  async convertVmdl(path: string, project: Project): Promise<ImportedModel> {
    const { scene, warnings } = await buildVmdl(path, project, { draco: loadDraco, textures: true });
    if (scene.parts.every((part) => part.collider))
      throw new Error([`${path} has no mesh to show.`, ...warnings].join(" "));
    return {
      name: baseName(path).replace(/\.vmdl$/i, ""),
      glb: await packShape(path, scene),
      needsVmdl: false,
      warnings,
    };
  },

  measurePrefab: (prefab: Prefab, project: Project) => measureVehicle(prefab, project, loadDraco),

  /** Holds a shape for `prepare`. In the outline each part is two corners, which is all that calibrating reads. */
  async open(glb: Uint8Array): Promise<{ outline: Shape; triangles: number }> {
    shape = await readShape(glb);
    const parts = shape.parts.map((part) => {
      const { min, max } = boundsOfPoints([part.triangles]);
      return { ...part, triangles: new Float32Array([...min, ...max]) };
    });
    const triangles = shape.parts.reduce((sum, part) => sum + (part.collider ? 0 : part.triangles.length / 9), 0);
    return { outline: { ...shape, parts }, triangles };
  },

  prepare(calibration: Calibration) {
    const prepared = prepareGeometry(shape, calibration);
    return transfer(prepared, [prepared.triangles.buffer]);
  },
};

export type Meshes = typeof meshes;

expose(meshes);
