import { explainAccess } from "@/lib/server/fleet/access/explain";
import { receiveReport } from "@/lib/server/hosts/desk/receive-report";
import { fleetPage, modelsWithBodies } from "@/lib/server/hosts/feed";
import { recordCharacterDeleted, recordSale, recordVehicleDeleted } from "@/lib/server/hosts/game-events";
import { uploadCharacters, uploadVehicles } from "@/lib/server/hosts/uploads";
import { routes } from "@/lib/server/http/context";

/** Runs before the report is validated, which is most of its cost. */
const rateLimited = routes.use(async ({ context, next }) => {
  await context.app.reportLimiter.count(context.caller.id!);
  return next();
});

export const host = routes.host.router({
  report: rateLimited.host.report.handler(({ input, context }) =>
    receiveReport(context.app.desk, context.caller.id!, input),
  ),
  fleet: routes.host.fleet.handler(({ input, context }) =>
    fleetPage(context.app.db, context.caller.id!, input.cursor, input.limit),
  ),
  models: routes.host.models.handler(({ context }) => modelsWithBodies(context.app.db)),
  access: routes.host.access.handler(({ input, context }) => explainAccess(context.app.db, input)),
  uploadCharacters: routes.host.uploadCharacters.handler(({ input, context }) =>
    uploadCharacters(context, input.characters),
  ),
  uploadVehicles: routes.host.uploadVehicles.handler(({ input, context }) => uploadVehicles(context, input.vehicles)),
  sell: routes.host.sell.handler(({ input, context }) => recordSale(context, context.caller.id!, input)),
  removeVehicle: routes.host.removeVehicle.handler(({ input, context }) => recordVehicleDeleted(context, input.id)),
  removeCharacter: routes.host.removeCharacter.handler(({ input, context }) =>
    recordCharacterDeleted(context, input.id),
  ),
});
