import type { Holder, Holding } from "@/lib/api/contract/access";
import { sql } from "@/lib/server/core/database/sql";
import { requireCharacter, requireVehicle } from "@/lib/server/fleet/lookup";
import { routes } from "@/lib/server/http/context";
import { accessPage, CHARACTERS, VEHICLES } from "./current";
import { explainAccess } from "./explain";

export const access = routes.access.router({
  explain: routes.access.explain.handler(({ input, context: { app, caller } }) =>
    explainAccess(app.db, input, caller.roles),
  ),

  ofVehicle: routes.access.ofVehicle.handler(async ({ input, context: { app } }) => {
    await requireVehicle(app.db, input.id, { orRemoved: true });
    return accessPage<Holder>(
      app.db,
      VEHICLES,
      CHARACTERS,
      sql`json_build_object('id', other.id, 'name', other.name) AS character`,
      input,
    );
  }),

  ofCharacter: routes.access.ofCharacter.handler(async ({ input, context: { app } }) => {
    await requireCharacter(app.db, input.id, { orRemoved: true });
    return accessPage<Holding>(
      app.db,
      CHARACTERS,
      VEHICLES,
      sql`json_build_object('id', other.id, 'plate', other.plate) AS vehicle`,
      input,
    );
  }),
});
