import { seatedAffected } from "@/lib/server/hosts/desk/affected";
import { locateCharacter, locateVehicle, readBoard, readMap } from "@/lib/server/hosts/desk/board";
import { driftOnHosts } from "@/lib/server/hosts/desk/drift";
import { countFindings, historyOf } from "@/lib/server/hosts/desk/history";
import { inspect } from "@/lib/server/hosts/desk/inspection";
import { addNote } from "@/lib/server/hosts/desk/notes";
import { orderRescue, requireRescue } from "@/lib/server/hosts/desk/rescues";
import { scenarioOf } from "@/lib/server/hosts/desk/scenario";
import { searchHosts } from "@/lib/server/hosts/desk/search";
import { readStatistics } from "@/lib/server/hosts/desk/statistics";
import { routes } from "@/lib/server/http/context";

export const desk = routes.desk.router({
  board: routes.desk.board.handler(({ context }) => readBoard(context.app.desk)),
  map: routes.desk.map.handler(({ input, context }) => readMap(context.app.desk, input.hostId)),
  search: routes.desk.search.handler(({ input, context }) => searchHosts(context.app.desk, input)),
  inspect: routes.desk.inspect.handler(({ input, context }) =>
    inspect(context.app.desk, input.hostId, input.characterId),
  ),
  ofVehicle: routes.desk.ofVehicle.handler(({ input, context }) => locateVehicle(context.app.desk, input.id)),
  ofCharacter: routes.desk.ofCharacter.handler(({ input, context }) => locateCharacter(context.app.desk, input.id)),
  affected: routes.desk.affected.handler(async ({ input, context }) => ({
    items: await seatedAffected(context.app.desk, input),
  })),
  scenario: routes.desk.scenario.handler(({ input, context }) =>
    scenarioOf(context.app.desk, input.hostId, input.characterId),
  ),
  rescue: routes.desk.rescue.handler(({ input, context }) => orderRescue(context, context.app.desk, input)),
  getRescue: routes.desk.getRescue.handler(({ input, context }) => requireRescue(context.app.db, input.id)),
  history: routes.desk.history.handler(({ input, context }) => historyOf(context.app.desk, input.characterId)),
  addNote: routes.desk.addNote.handler(({ input, context }) => addNote(context, context.app.desk, input)),
  counts: routes.desk.counts.handler(async ({ input, context }) => ({
    items: await countFindings(context.app.db, input.modelId),
  })),
  statistics: routes.desk.statistics.handler(({ input, context }) => readStatistics(context.app.db, input, Date.now())),
  drift: routes.desk.drift.handler(async ({ input, context }) => ({
    items: await driftOnHosts(context.app.desk, input.modelId),
  })),
});
