import type { Api } from "@/lib/api/contract";
import type { Layout, Model, ModelDetail } from "@/lib/api/contract/models";
import { statusOf } from "@/lib/api/errors";
import { addVehicle, allModels, modelFor, storeShape } from "@/lib/api/project-models";
import { loadDraco } from "@/lib/cli/model-files";
import { printWarnings } from "@/lib/cli/print";
import { ModelError } from "@/lib/formats/model/model-error";
import { readShape } from "@/lib/formats/model/read-shape";
import type { FoundVehicle } from "@/lib/formats/project/find-vehicles";
import type { Project } from "@/lib/formats/project/project";
import { sizeInGame } from "@/lib/layout/calibrate";
import { differingOffsets, isSameShape } from "@/lib/layout/differences";
import { sizeText } from "@/lib/layout/inches";
import { measureVehicle, type VehicleShape } from "@/lib/layout/measure-vehicle";
import type { Offsets } from "@/lib/vehicle/offsets";
import type { Appearance } from "@/lib/layout/schemas";
import { PROPERTY_NAMES } from "@/lib/vehicle/vector-text";
import { withServer, type ServerOptions } from "./server";
import { printTally, printVehicle, UNUSABLE, vehiclesIn } from "./vehicles";

interface PushOptions extends ServerOptions {
  force?: boolean;
  acknowledgeFailures?: boolean;
}

interface Outcome {
  status: "added" | "linked" | "updated" | "kept" | "same" | "unusable";
  lines: string[];
}

interface Plan {
  /** What to publish, if anything. */
  layout: Layout | null;
  /** A sentence for each thing that stays as the server has it. */
  kept: string[];
}

/** How many revisions back a prefab's offsets are looked for. */
const RECENT_REVISIONS = 20;

/** Whether the prefab is only behind: it has offsets that were published before. */
async function wasPublished(api: Api, { id, published }: ModelDetail, offsets: Offsets): Promise<boolean> {
  for (let number = published!.number - 1; number > Math.max(0, published!.number - RECENT_REVISIONS); number--) {
    const { layout } = await api.models.revision({ id, number });
    if (differingOffsets(layout.offsets, offsets).length === 0) return true;
  }
  return false;
}

async function storedSize(api: Api, appearance: Appearance): Promise<string> {
  const { shapeId } = appearance;
  const download = shapeId && (await api.models.shape({ id: shapeId }));
  const shape = download ? await readShape(new Uint8Array(await new Response(download.body).arrayBuffer())) : undefined;
  return sizeText(sizeInGame(appearance, shape));
}

/** The project's side wins only where the published one still is what the project last had. */
async function merge(api: Api, model: ModelDetail, shape: VehicleShape, force: boolean): Promise<Plan> {
  const [published, project, seen] = [model.layout!, shape.layout, model.prefab];
  const taken: Partial<Layout> = {};
  const kept: string[] = [];

  if (!isSameShape(published.appearance, project.appearance)) {
    if (force || (seen?.appearance && isSameShape(published.appearance, seen.appearance))) {
      taken.appearance = project.appearance;
    } else {
      const sizes = `The stored shape is ${await storedSize(api, published.appearance)}, and the project's ${sizeText(shape.size)}.`;
      kept.push(`${sizes} Swap it on the model's page, or with --force.`);
    }
  }

  const differing = differingOffsets(published.offsets, project.offsets);
  if (differing.length > 0) {
    const isUntouched = seen && differingOffsets(published.offsets, seen.offsets).length === 0;
    if (force || (isUntouched && !(await wasPublished(api, model, project.offsets)))) taken.offsets = project.offsets;
    else {
      const names = differing.map((name) => PROPERTY_NAMES[name]).join(" and ");
      kept.push(
        `Revision ${model.published!.number} has another ${names}. Take it with "project pull", or replace it with --force.`,
      );
    }
  }
  return { layout: Object.keys(taken).length > 0 ? { ...published, ...taken } : null, kept };
}

/** Returns why the server would not publish it, if it would not. */
async function publish(
  api: Api,
  { id, published }: ModelDetail,
  layout: Layout,
  note: string,
  options: PushOptions,
): Promise<string | null> {
  const { acknowledgeFailures = false } = options;
  try {
    await api.models.publish({ id, layout, baseRevision: published?.number ?? 0, note, acknowledgeFailures });
    return null;
  } catch (error) {
    if (statusOf(error) !== 409) throw error;
    return `It was not published. ${(error as Error).message}`;
  }
}

async function pushVehicle(
  api: Api,
  project: Project,
  vehicle: FoundVehicle,
  existing: Model | undefined,
  options: PushOptions,
): Promise<Outcome> {
  if ("problem" in vehicle) return { status: "unusable", lines: [vehicle.problem] };
  const { shape, report, problem, warnings } = await measureVehicle(vehicle.prefab, project, loadDraco);
  printWarnings(warnings.map((warning) => `${vehicle.path}: ${warning}`));
  if (!shape) return { status: "unusable", lines: [problem!] };

  const before = existing && (await api.models.get({ id: existing.id }));
  let plan: Plan = { layout: shape.layout, kept: [] };
  if (!report) plan = { layout: null, kept: [`${problem} Nothing was published.`] };
  else if (before?.layout) plan = await merge(api, before, shape, options.force ?? false);
  const { layout, kept } = plan;

  let refusal: string | null = null;
  if (options.dryRun) {
    const fails = layout && report?.verdict === "fail" && !options.acknowledgeFailures;
    if (fails) refusal = "It fails a check, so it would be published only with --acknowledge-failures.";
  } else {
    const model = before?.published ? before : await addVehicle(api, vehicle, shape, existing);
    if (layout && before?.published) await storeShape(api, shape);
    refusal = layout && (await publish(api, model, layout, `From ${vehicle.reference}.`, options));
    // After a refusal the prefab still counts as changed, so that the next push tries again.
    if (before?.published && !refusal) await addVehicle(api, vehicle, shape, existing);
  }

  const revision = `revision ${(before?.published?.number ?? 0) + 1} of ${before?.name ?? vehicle.name}`;
  const lines = [
    ...(layout ? [refusal ?? `${options.dryRun ? "Would publish" : "Published"} ${revision}.`] : []),
    ...kept,
  ];
  if (before?.prefabPath !== vehicle.reference) return { status: before ? "linked" : "added", lines };
  return { status: layout && !refusal ? "updated" : lines.length > 0 ? "kept" : "same", lines };
}

export async function pushProject(dir: string, options: PushOptions): Promise<void> {
  const { project, vehicles, all } = await vehiclesIn(dir);
  await withServer(options, async (api) => {
    const models = await allModels(api);
    const statuses: string[] = [];
    for (const vehicle of vehicles) {
      const { status, lines } = await pushVehicle(api, project, vehicle, modelFor(vehicle, all, models), options).catch(
        (error: Error): Outcome => {
          if (!(error instanceof ModelError) && statusOf(error) !== 400 && statusOf(error) !== 409) throw error;
          return { status: "unusable", lines: [error.message] };
        },
      );
      printVehicle(status, vehicle.path, lines);
      statuses.push(status);
    }
    printTally(statuses, options.dryRun);
    if (statuses.includes("unusable")) process.exitCode = UNUSABLE;
  });
}
