import { expect, test } from "vitest";
import { sql } from "@/lib/server/core/database/sql";
import { endGrants } from "@/lib/server/fleet/intervals";
import { testApp } from "@/lib/server/testing/app";
import { smallFleet } from "@/lib/server/testing/fleet";
import { preview, writeAsPreviewed } from "./preview";

const { api, app } = await testApp();
const writer = { store: app.store, caller: { id: null, name: "Test" } };

test("a preview changes nothing, and its fingerprint admits only the same effect", async () => {
  const { vehicleId, ada, bo, grant, holders } = await smallFleet(api);
  const work = async (change) => {
    await endGrants(change, sql`g."vehicleId" = ${vehicleId}`, "revoked");
    return { action: "grant.revoke" as const, summary: "Revoked." };
  };
  await grant(ada, "Drive");
  const shown = await preview(writer, {}, work);
  expect(shown.losses.items).toMatchObject([{ character: { id: ada }, level: "Drive", keeps: null }]);

  await grant(bo, "Use");
  const refusal = await writeAsPreviewed(writer, shown.fingerprint, work).catch((error) => error);
  expect(refusal).toMatchObject({ status: 409, data: { preview: { losses: { total: 2 } } } });
  expect(await holders()).toMatchObject({ [ada]: "Drive", [bo]: "Use" });

  await writeAsPreviewed(writer, refusal.data.preview.fingerprint, work);
  expect(Object.keys(await holders())).toHaveLength(1);
});
