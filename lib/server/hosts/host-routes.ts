import { RateLimiterMemory, type RateLimiterRes } from "rate-limiter-flexible";
import { REPORT_LIMITS } from "@/lib/diagnosis/limits";
import { explainAccess } from "@/lib/server/fleet/access/explain";
import { write } from "@/lib/server/core/changes/write";
import { receiveReport } from "./desk/receive-report";
import { conflict, tooMany } from "@/lib/server/core/errors";
import { requireCharacter } from "@/lib/server/fleet/lookup";
import { transferVehicle } from "@/lib/server/fleet/ownership";
import { removeCharacter, removeVehicle } from "@/lib/server/fleet/removals";
import { routes } from "@/lib/server/http/context";
import { perApp } from "@/lib/server/per-app";
import type { Body } from "@/lib/space/body";
import { fleetPage } from "./fleet-out";
import { uploadCharacters, uploadVehicles } from "./uploads";

const DELETED = "Deleted in the game";

const limiterOf = perApp(() => new RateLimiterMemory({ points: REPORT_LIMITS.perSecond, duration: 1 }));

/** Runs before the report is validated, which is most of its cost. */
const rateLimited = routes.use(async ({ context: { app, caller }, next }) => {
  await limiterOf(app)
    .consume(caller.id!)
    .catch(({ msBeforeNext }: RateLimiterRes) => {
      throw tooMany(`Send at most ${REPORT_LIMITS.perSecond} reports a second.`, Math.max(msBeforeNext, 1) / 1000);
    });
  return next();
});

export const host = routes.host.router({
  report: rateLimited.host.report.handler(({ input, context: { app, caller } }) =>
    receiveReport(app, caller.id!, input),
  ),

  fleet: routes.host.fleet.handler(({ input: { cursor, limit }, context: { app, caller } }) =>
    fleetPage(app.db, caller.id!, cursor, limit),
  ),

  models: routes.host.models.handler(async ({ context: { app } }) => {
    const models = await app.db.vehicleModel.findMany({
      where: { removedAt: null },
      select: { id: true, name: true, published: { select: { body: true } } },
      orderBy: { search: "asc" },
    });
    return {
      items: models.map(({ published, ...model }) => ({ ...model, body: (published?.body ?? null) as Body | null })),
    };
  }),

  access: routes.host.access.handler(({ input, context }) => explainAccess(context.app.db, input)),

  uploadCharacters: routes.host.uploadCharacters.handler(({ input, context }) =>
    uploadCharacters(context, input.characters),
  ),

  uploadVehicles: routes.host.uploadVehicles.handler(({ input, context }) => uploadVehicles(context, input.vehicles)),

  sell: routes.host.sell.handler(({ input: { id, saleId, buyerId, expectedOwnerId }, context }) =>
    write(context, async (change) => {
      const { tx, at } = change;
      const key = { hostId: context.caller.id!, saleId };
      const earlier = await tx.hostSale.findUnique({ where: { hostId_saleId: key } });
      if (earlier?.vehicleId === id && earlier.buyerId === buyerId)
        return { unchanged: "This sale was recorded already." };
      if (earlier) throw conflict(`The id “${saleId}” was used for another sale.`, "saleId");
      if (buyerId !== null) await requireCharacter(tx, buyerId, { field: "buyerId" });
      await tx.hostSale.create({ data: { ...key, vehicleId: id, buyerId, createdAt: at } });
      return transferVehicle(change, { id, ownerId: buyerId, expectedOwnerId, reason: "Sold in the game" });
    }),
  ),

  removeVehicle: routes.host.removeVehicle.handler(({ input: { id }, context }) =>
    write(context, async (change) => {
      const vehicle = await change.tx.vehicle.findUnique({ where: { id, removedAt: null } });
      if (!vehicle) return { unchanged: `The fleet has no vehicle with the id “${id}”.` };
      return removeVehicle(change, { id, reason: DELETED });
    }),
  ),

  removeCharacter: routes.host.removeCharacter.handler(({ input: { id }, context }) =>
    write(context, async (change) => {
      const character = await change.tx.character.findUnique({ where: { id, removedAt: null } });
      if (!character) return { unchanged: `The fleet has no character with the id “${id}”.` };
      return removeCharacter(change, { id, reason: DELETED });
    }),
  ),
});
