import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { connect } from "@/lib/api/connect";
import { createDatabase, startPostgres } from "@/lib/server/testing/postgres-server";
import { addStaff, motorpool, spawnMotorpool, startServer } from "@/lib/server/testing/process";
import { postgresIsMissing } from "@/lib/testing/machine";
import { visit } from "./support/pages";
import { bareTest, expect, useSession } from "./support/test";

const FRIENDS = ["Bo", "Cy", "Dina", "Eli", "Femi", "Gus"];

/** Stands before the instances, as a load balancer would. `choose` picks one for a request's body, or none. */
async function balancer(choose) {
  const server = createServer(async (request, response) => {
    const body = await text(request);
    const instance = await choose(body);
    const {
      url,
      method,
      headers: { authorization },
    } = request;
    const headers = { authorization, "content-type": "application/json" };
    const answer =
      instance && (await fetch(instance.url + url, { method, headers, body: body || undefined }).catch(() => null));
    response.writeHead(answer?.status ?? 502, { "content-type": "application/json" }).end(await answer?.text());
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return { url: `http://127.0.0.1:${server.address().port}`, close: () => server.close().closeAllConnections() };
}

/** Two instances on one PostgreSQL server. The browser is on the second, and the fleet is Ada's taxi and her friends. */
const test = bareTest.extend({
  pair: async ({ context, folder }, use) => {
    const postgres = await startPostgres();
    const environment = { MOTORPOOL_DATA: folder, DATABASE_URL: await createDatabase(postgres.url) };
    const [first, second] = await Promise.all([startServer(environment), startServer(environment)]);
    const [cookie, { stdout }] = await Promise.all([addStaff(second), motorpool(["key", "add", "Main"], environment)]);
    expect(stdout).toMatch(/^mph_\S+\n$/);
    const key = stdout.trim();
    await useSession(context, second.url, cookie);

    const api = connect({ origin: second.url, headers: { cookie } });
    const { host } = connect({ origin: first.url, headers: { authorization: `Bearer ${key}` } });
    await host.uploadCharacters({ characters: ["Ada", ...FRIENDS].map((name) => ({ id: name.toLowerCase(), name })) });
    await host.uploadVehicles({ vehicles: [{ id: "taxi", plate: "TAXI-12", ownerId: "ada" }] });
    for (const name of FRIENDS)
      await api.grants.create({ vehicleId: "taxi", characterId: name.toLowerCase(), level: "Drive" });

    const closings = [];
    async function startHost(choose) {
      const { url, close } = await balancer(choose);
      // With any faults at all, the first driver gets in and disconnects.
      const child = spawnMotorpool(["host", "--url", url, "--key", key, "--bots", "7", "--faults", "1"]);
      closings.push(() => child.kill(), close);
    }
    await use({ first, second, api, startHost });
    for (const close of closings) close();
    await Promise.all([first.stop(), second.stop()]);
    await postgres.remove();
  },
});
test.skip(postgresIsMissing, "This needs a PostgreSQL server.");
test.slow();

async function rescueTheGhost(page) {
  await page.getByRole("button", { name: /Ada.*Ghost in the seat.*Simulated/ }).click({ timeout: 90_000 });
  await page.getByRole("button", { name: "Rescue", exact: true }).click();
  await page.getByLabel("Reason").fill("She left, and her friends want the taxi");
  await page.getByRole("dialog").getByRole("button", { name: "Rescue" }).click();
  await expect(page.getByRole("region", { name: "Rescue", exact: true }).getByRole("status")).toHaveText("Confirmed");

  await page.getByRole("button", { name: "Close the inspector" }).click();
  const newDriver = page.getByRole("button", { name: new RegExp(`^Driver: (${FRIENDS.join("|")})$`) });
  await expect(newDriver).toBeVisible({ timeout: 90_000 });
}

test("a ghost reported to one instance is rescued on the other, and another takes the seat", async ({ page, pair }) => {
  await visit(page, `${pair.second.url}/desk`);
  await expect(page.getByText("No report yet")).toBeVisible();
  await pair.startHost(() => pair.first);
  await rescueTheGhost(page);
});

test("the same, with the host's instance killed between the rescue and its acknowledgement", async ({ page, pair }) => {
  let killed;
  await visit(page, `${pair.second.url}/desk`);
  await pair.startHost(async (body) => {
    if (killed) return pair.second;
    if (!body.includes('"outcome"')) return pair.first;
    await (killed = pair.first.stop("SIGKILL"));
    return null;
  });
  await rescueTheGhost(page);
  expect(await killed).toBeNull();
  expect((await pair.api.desk.history({ characterId: "ada" })).rescues).toMatchObject([{ status: "confirmed" }]);
});
