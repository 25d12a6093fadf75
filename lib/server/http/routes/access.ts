import { listHolders, listHoldings } from "@/lib/server/fleet/access/current";
import { explainAccess } from "@/lib/server/fleet/access/explain";
import { routes } from "@/lib/server/http/context";

export const access = routes.access.router({
  explain: routes.access.explain.handler(({ input, context }) =>
    explainAccess(context.store.db, input, context.caller.roles),
  ),
  ofVehicle: routes.access.ofVehicle.handler(({ input, context }) => listHolders(context.store.db, input)),
  ofCharacter: routes.access.ofCharacter.handler(({ input, context }) => listHoldings(context.store.db, input)),
});
