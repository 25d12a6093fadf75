import type { Change } from "@/lib/server/core/changes/write";
import { searchText } from "@/lib/server/core/database/search";
import { addRevision } from "@/lib/server/models/revisions";
import { addModel } from "@/lib/server/models/rows";
import { storeShape } from "@/lib/server/models/shapes";
import type { DemoModel } from "./models";

/** Ids by the key that the demo's vehicles use. A model that the community has under the same name is used as it is. */
export async function addDemoModels(change: Change): Promise<Map<string, string>> {
  // Loaded late: it brings three.js, which a start does not need.
  const { demoModels } = await import("./models");
  const ids = new Map<string, string>();
  for (const model of await demoModels()) {
    const own = await change.tx.vehicleModel.findFirst({ where: { search: searchText(model.name), removedAt: null } });
    ids.set(model.key, own?.id ?? (await publish(change, model)));
  }
  return ids;
}

async function publish(change: Change, { name, glb, calibration, body, offsets }: DemoModel): Promise<string> {
  const modelId = await addModel(change, { name, demo: true });
  const appearance = { shapeId: await storeShape(change.tx, glb), calibration, body };
  await addRevision(change.tx, {
    modelId,
    layout: { appearance, offsets },
    note: "Came with the demo fleet.",
    author: "Motorpool",
  });
  return modelId;
}
