import { boundsOfBody } from "@/lib/space/body";
import { centerOf, sizeOf } from "@/lib/space/box";
import { write } from "@/lib/server/core/changes/write";
import { notFound } from "@/lib/server/core/errors";
import { routes } from "@/lib/server/http/context";
import { seatedAffected } from "./affected";
import { driftOnHosts } from "./drift";
import { fleetMirrorOf } from "./fleet-mirror";
import { countFindings, historyOf } from "./history";
import { inspect } from "./inspection";
import { registeredHosts, reportingHosts, requireReporting } from "./registered-hosts";
import { orderRescue, readRescues } from "./rescues";
import { scenarioOf } from "./scenario";
import { searchHosts } from "./search";
import { characterIn, presenceOf, pulseOf, queueOf, rideOf, ridesOf } from "./views";

export const desk = routes.desk.router({
  board: routes.desk.board.handler(async ({ context: { app } }) => {
    const fleet = fleetMirrorOf(app);
    const hosts = (await registeredHosts(app)).map(async ({ ref, age, live }) => {
      if (!live) return { ...ref, age, pulse: null, queue: [], rides: [] };
      await fleet.learn([...live.occupants.values()], live.report.vehicles);
      return { ...ref, age, pulse: pulseOf(live), queue: queueOf(live, fleet), rides: ridesOf(live, fleet) };
    });
    return { hosts: await Promise.all(hosts) };
  }),

  map: routes.desk.map.handler(async ({ input, context: { app } }) => {
    const { host, live } = await requireReporting(app, input.hostId);
    const fleet = fleetMirrorOf(app);
    await fleet.learn([...live.occupants.values()], live.report.vehicles);
    return {
      host,
      vehicles: live.report.vehicles.map((vehicle) => {
        const body = fleet.vehicles.get(vehicle.id)?.body;
        const pose = { position: vehicle.position, yaw: vehicle.angles[1] };
        const bounds = body && boundsOfBody(body);
        const outline = bounds ? { center: centerOf(bounds), size: sizeOf(bounds) } : null;
        return { ...rideOf(live, fleet, vehicle), ...pose, outline };
      }),
      pedestrians: live.report.characters.flatMap(({ id, pawn }) =>
        pawn && !pawn.parent ? [{ ...characterIn(live, fleet, id), position: pawn.position }] : [],
      ),
    };
  }),

  search: routes.desk.search.handler(({ input, context }) => searchHosts(context.app, input.search)),

  inspect: routes.desk.inspect.handler(({ input, context }) => inspect(context.app, input.hostId, input.characterId)),

  ofVehicle: routes.desk.ofVehicle.handler(async ({ input, context: { app } }) => {
    const fleet = fleetMirrorOf(app);
    const items = [];
    for (const { host, live } of await reportingHosts(app)) {
      const vehicle = live.report.vehicles.find(({ id }) => id === input.id);
      if (!vehicle) continue;
      const holders = [vehicle.driver ?? [], vehicle.passenger ?? []].flat().map((id) => live.occupants.get(id)!);
      await fleet.learn(holders, [vehicle]);
      items.push({ host, vehicle: rideOf(live, fleet, vehicle) });
    }
    return { items };
  }),

  ofCharacter: routes.desk.ofCharacter.handler(async ({ input, context: { app } }) => {
    const fleet = fleetMirrorOf(app);
    const items = [];
    for (const { host, live } of await reportingHosts(app)) {
      const occupant = live.occupants.get(input.id);
      if (!occupant) continue;
      await fleet.learn(
        [occupant],
        occupant.seats.map(({ vehicle }) => ({ id: vehicle })),
      );
      items.push(presenceOf(host, live, fleet, occupant));
    }
    return { items };
  }),

  affected: routes.desk.affected.handler(async ({ input, context }) => ({
    items: await seatedAffected(context.app, input),
  })),

  scenario: routes.desk.scenario.handler(({ input, context }) =>
    scenarioOf(context.app, input.hostId, input.characterId),
  ),

  rescue: routes.desk.rescue.handler(({ input, context }) => orderRescue(context, input)),

  getRescue: routes.desk.getRescue.handler(async ({ input: { id }, context }) => {
    const [rescue] = await readRescues(context.app.db, { id }, 1);
    if (!rescue) throw notFound(`No rescue has the id “${id}”.`);
    return rescue;
  }),

  history: routes.desk.history.handler(({ input, context }) => historyOf(context.app, input.characterId)),

  addNote: routes.desk.addNote.handler(({ input, context }) =>
    write(context, async ({ tx, at, actor }) => {
      const id = input.characterId;
      await tx.staffNote.create({ data: { ...input, author: actor.name, createdAt: at } });
      const character = await tx.character.findUnique({ where: { id } });
      // The text stays out of the audit log, which would keep it for ever.
      return { action: "note.add", subjectId: id, summary: `Wrote a note about ${character?.name ?? id}.` };
    }),
  ),

  counts: routes.desk.counts.handler(async ({ input, context }) => ({
    items: await countFindings(context.app.db, input.modelId),
  })),

  drift: routes.desk.drift.handler(async ({ input, context }) => ({
    items: await driftOnHosts(context.app, input.modelId),
  })),
});
