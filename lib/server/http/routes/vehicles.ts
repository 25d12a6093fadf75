import { impoundVehicle, releaseImpound } from "@/lib/server/fleet/impounds";
import { setOverrides } from "@/lib/server/fleet/overrides";
import { previewTransfer, transferVehicle } from "@/lib/server/fleet/ownership";
import { changeLocks, removeVehicle } from "@/lib/server/fleet/removals";
import { restoreVehicle } from "@/lib/server/fleet/restore";
import { listVehicles, readVehicle } from "@/lib/server/fleet/vehicle-list";
import { createVehicle, updateVehicle } from "@/lib/server/fleet/vehicles";
import { routes } from "@/lib/server/http/context";
import { previewHandler, writeHandler } from "@/lib/server/http/preview-handlers";

export const vehicles = routes.vehicles.router({
  list: routes.vehicles.list.handler(({ input, context }) => listVehicles(context.store.db, input)),
  get: routes.vehicles.get.handler(({ input, context }) => readVehicle(context.store.db, input.id)),
  create: routes.vehicles.create.handler(({ input, context }) => createVehicle(context, input)),
  update: routes.vehicles.update.handler(({ input, context }) => updateVehicle(context, input)),
  setOverrides: routes.vehicles.setOverrides.handler(({ input, context }) => setOverrides(context, input)),
  updateOverrides: routes.vehicles.updateOverrides.handler(({ input, context }) => setOverrides(context, input)),

  previewTransfer: routes.vehicles.previewTransfer.handler(({ input, context }) => previewTransfer(context, input)),
  transfer: routes.vehicles.transfer.handler(writeHandler(transferVehicle)),

  previewImpound: routes.vehicles.previewImpound.handler(previewHandler(impoundVehicle)),
  impound: routes.vehicles.impound.handler(writeHandler(impoundVehicle)),
  releaseImpound: routes.vehicles.releaseImpound.handler(writeHandler(releaseImpound)),

  previewChangeLocks: routes.vehicles.previewChangeLocks.handler(previewHandler(changeLocks)),
  changeLocks: routes.vehicles.changeLocks.handler(writeHandler(changeLocks)),

  previewRemove: routes.vehicles.previewRemove.handler(previewHandler(removeVehicle)),
  remove: routes.vehicles.remove.handler(writeHandler(removeVehicle)),

  previewRestore: routes.vehicles.previewRestore.handler(previewHandler(restoreVehicle)),
  restore: routes.vehicles.restore.handler(writeHandler(restoreVehicle)),
});
