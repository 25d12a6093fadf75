import { setTimeout as sleep } from "node:timers/promises";
import { adaAsGhost, adaDriving, adaOnFoot } from "@/lib/diagnosis/testing";
import { publishLayout, smallFleet } from "@/lib/server/testing/fleet";
import { recast, ScriptedHost } from "@/lib/server/testing/scripted-host";
import { expectAccessible } from "./support/accessibility";
import { act, pick, rows, visit } from "./support/pages";
import { expect, test as base } from "./support/test";

const AS_SHIPPED = { state: undefined, stateSince: undefined, input: undefined, exitRefusal: undefined };

/** A host that keeps reporting `game.now` or what it returns, or nothing while that is null. Ada may drive its car. */
const test = base.extend({
  game: async ({ api, demo }, use) => {
    const host = await ScriptedHost.registerAt(demo.server.url, api);
    const fleet = await smallFleet(api);
    await publishLayout(api, fleet.modelId);
    await fleet.grant(fleet.ada, "Drive");
    const game = {
      ...{ ...fleet, host, now: adaDriving(), commands: [], acknowledgements: [] },
      desk: `/desk?host=${host.id}`,
      inspector: `/desk?host=${host.id}&on=${host.id}&who=${fleet.ada}`,
    };
    const report = async () => {
      const { acknowledgements } = game;
      const now = typeof game.now === "function" ? game.now() : game.now;
      if (now)
        game.commands = (await host.report(recast(now, fleet.ada, fleet.vehicleId), { acknowledgements })).commands;
    };
    await report();
    let isRunning = true;
    const running = (async () => {
      while (await sleep(250, isRunning)) await report();
    })();
    await use(game);
    isRunning = false;
    await running;
    await api.hosts.remove({ id: host.id });
  },
});

const region = (page, name) => page.getByRole("region", { name, exact: true });

test.describe("as support", () => {
  test.use({ role: "support" });

  test("a ghost is queued, explained and rescued from the keyboard", async ({ page, game }) => {
    await visit(page, game.desk);
    await expect(page.getByText("Nobody is stuck")).toBeVisible();
    await expect(page.getByRole("row", { name: game.plate })).toContainText("Ada");

    game.now = adaAsGhost();
    await page.getByRole("button", { name: /Ada.*Ghost in the seat/ }).press("Enter");
    await expect(region(page, "Findings")).toContainText(
      `the driver seat of ${game.plate} is still recorded as theirs`,
    );
    await expect(page.getByRole("row", { name: /in disagreement/ })).toContainText([/No pawn, disconnected/]);
    await expect(region(page, "Latest changes")).toContainText("Disconnected");
    await expect(region(page, "Access")).toContainText(`Ada can drive ${game.plate}`);
    await expect(page.getByRole("img", { name: `${game.plate} as it stands` })).toBeVisible();
    await expect(page.getByText("Exit", { exact: true })).toBeVisible();
    await expect(page.getByRole("link", { name: "Layout" })).toHaveAttribute("href", new RegExp(game.modelId));
    await expectAccessible(page);

    await page.getByRole("button", { name: "Rescue", exact: true }).press("Enter");
    const dialog = page.getByRole("dialog");
    await expect(dialog).toContainText(`Free the driver seat of ${game.plate}.`);
    await expect(dialog.getByLabel("Reason")).toBeFocused();
    await page.keyboard.press("Enter");
    await expect(dialog.getByRole("alert")).toContainText("Say why");
    await expectAccessible(page);
    await page.keyboard.type("Asked in chat");
    await page.keyboard.press("Enter");

    const status = region(page, "Rescue").getByRole("status");
    await expect(status).toHaveText("Sent");
    await expect.poll(() => game.commands).toHaveLength(1);
    Object.assign(game, { now: adaOnFoot(), acknowledgements: [{ id: game.commands[0].id, outcome: "done" }] });
    await expect(status).toHaveText("Confirmed");
    await expect(page.getByText("Nobody is stuck")).toBeVisible();
    await page.keyboard.press("Escape");
    await expect(page.getByText("Nobody is in a vehicle.")).toBeVisible();
  });

  test("on a phone, the game as shipped gives “cannot tell” and an id for /bring", async ({ page, game }) => {
    game.host.supports = [];
    game.now = adaDriving(AS_SHIPPED);
    await page.setViewportSize({ width: 375, height: 700 });
    await visit(page, game.desk);
    await expect(page.getByText(/Cannot tell from its reports/)).toBeVisible();
    await expect(page.getByText("Nobody is stuck")).toBeHidden();

    await page.getByRole("searchbox", { name: "Search the game servers" }).fill(game.plate);
    await page.getByRole("list", { name: "Players found" }).getByRole("button", { name: /Ada/ }).click();
    await expect(page.getByRole("list", { name: "Cannot tell" })).toContainText("Exit blocked: cannot tell");
    await expect(region(page, "Rescue in the game")).toContainText("Ask them to reconnect");
    game.now = adaOnFoot(AS_SHIPPED);
    await expect(region(page, "Rescue in the game")).toContainText(game.ada);
    game.now = adaDriving(AS_SHIPPED);
    await expect(page.getByRole("button", { name: "Rescue", exact: true })).toBeHidden();
    await page.getByRole("button", { name: "Close the inspector" }).click();
    await expect(page.getByRole("list", { name: "Players found" })).toBeVisible();
  });

  test("a fall is queued as likely, and each of a ghost's seats can be freed", async ({ page, game }) => {
    await visit(page, game.desk);
    // The game's clock runs a second for each report, so the fall takes little real time.
    let second = 0;
    game.now = () => {
      const pawn = { position: [0, 64, -900 * ++second], parent: null };
      return { ...adaOnFoot({ ...AS_SHIPPED, pawn, footing: undefined }), time: 100 + second };
    };
    await page.getByRole("button", { name: /Ada.*Likely falling through the map/ }).click();
    await expect(region(page, "Findings")).toContainText(`have kept falling since they left ${game.plate}`);

    const [car] = adaAsGhost().vehicles;
    game.now = { ...adaAsGhost(), vehicles: [{ ...car, passenger: "ada" }] };
    const buttons = page.getByRole("button", { name: "Free the seat" });
    await expect(buttons).toHaveCount(2);
    await buttons.last().click();
    await expect(page.getByRole("dialog")).toContainText(`the passenger seat of ${game.plate}`);
  });

  test("a quiet host is stale with its age, and the map leads to the inspector", async ({ page, game }) => {
    await visit(page, `${game.desk}&view=map`);
    const host = region(page, game.host.name);
    await expect(host.getByText("Live")).toBeVisible();
    game.now = null;
    await expect(host.getByText(/^Stale, \d+ s$/)).toBeVisible();
    await expect(host.getByText("Live")).toBeHidden();
    await expect(page.getByText("Cannot tell who needs help")).toBeVisible();
    await expectAccessible(page);

    // The map is fitted around its one vehicle, whose driver sits left of the middle.
    const map = host.getByRole("group", { name: /^Map of/ });
    const { width, height } = await map.boundingBox();
    const position = { x: width / 2, y: height / 2 - 10 };
    await map.hover({ position });
    await expect(map).toHaveAttribute("title", `Ada, driver of ${game.plate}`);
    await map.click({ position });
    await expect(page.getByText("This is not live")).toBeVisible();

    await page.goBack();
    await expect(map.locator("button")).toHaveText(`Ada, driver of ${game.plate}`);
    await map.press("Tab");
    await page.keyboard.press("Enter");
    await expect(page.getByText("This is not live")).toBeVisible();
    game.now = adaDriving();
    await expect(page.getByText("This is not live")).toBeHidden();
  });

  test("a full host among others shows its ghosts first, and the rest on request", async ({
    page,
    game,
    api,
    demo,
  }) => {
    const full = await ScriptedHost.registerAt(demo.server.url, api);
    const rides = Array.from({ length: 70 }, (_, n) =>
      recast(n === 69 ? adaAsGhost() : adaDriving(), `p${n}`, `v${n}`),
    );
    await full.report({ vehicles: rides.flatMap((r) => r.vehicles), characters: rides.flatMap((r) => r.characters) });

    await visit(page, "/desk");
    const seats = rows(page, `Seats on ${full.name}`);
    await expect(region(page, game.host.name)).toBeAttached();
    await expect(seats.first()).toContainText("v69");
    expect(await seats.count()).toBeLessThanOrEqual(60);
    await page.getByRole("link", { name: `Show all 70 on ${full.name}` }).click();
    await expect(seats).toHaveCount(70);
    await api.hosts.remove({ id: full.id });
  });

  test("a page whose stream was cut catches up", async ({ page, game }) => {
    await page.route("**/api/v1/events*", (route) => route.abort());
    await visit(page, game.desk);
    await expect(page.getByText(/^Stale/)).toBeVisible();
    game.now = adaAsGhost();
    await page.unrouteAll();
    await expect(page.getByRole("list", { name: "Queue" })).toContainText("Ghost in the seat");
    await expect(page.getByText(/^Stale/)).toHaveCount(0);
  });

  test("a moment is kept with a note, opens in the sandbox, and is in the history", async ({ page, api, game }) => {
    game.now = adaAsGhost();
    await visit(page, game.inspector);
    await expect(region(page, "Findings")).toContainText("Ghost in the seat");
    await page.getByRole("button", { name: "Open in sandbox" }).click();
    await expect(region(page, "What the report could not tell")).toContainText("no map");
    await page.getByRole("dialog").getByLabel("Note").fill("Third time tonight");
    await page.getByRole("button", { name: "Keep and open" }).click();
    await expect(page).toHaveURL(/\/sandbox\?saved=/);
    const [{ scenarioId }] = (await api.desk.history({ characterId: game.ada })).notes;
    await expect(page.getByText(`Ghost in the seat: Ada on ${game.host.name}`).first()).toBeVisible();

    await visit(page, game.inspector);
    const history = page.getByRole("list", { name: "Support history" });
    await expect(history.getByRole("listitem")).toContainText(["Third time tonight", "Ghost in the seat"]);
    await expect(history.getByRole("link")).toHaveAttribute("href", `/sandbox?saved=${scenarioId}`);
  });
});

test("a vehicle's page shows who is in it, and a transfer warns of them", async ({ page, game }) => {
  await visit(page, `/vehicles/${game.vehicleId}`);
  await expect(region(page, "Seats now")).toContainText("Driver: Ada");
  await page.getByRole("button", { name: "Transfer" }).first().click();
  await pick(page, "New owner", game.bo);
  await expect(page.getByRole("dialog")).toContainText(`Ada is in the driver seat of ${game.plate}.`);
});

test("an admin registers a host, sees its key once, and revokes it", async ({ page, request }) => {
  await visit(page, "/hosts");
  await page.getByRole("button", { name: "Register a game server" }).click();
  await page.getByLabel("Name").fill("Night server");
  await page.getByRole("button", { name: "Make key" }).click();
  const key = await page.getByRole("dialog").getByText(/^mph_/).textContent();
  await expectAccessible(page);
  await page.getByRole("button", { name: "Done" }).click();

  const row = page.getByRole("row", { name: "Night server" });
  const fetchFleet = () => request.get("/api/v1/host/fleet?limit=500", { headers: { authorization: `Bearer ${key}` } });
  await expect(row).toContainText("Not fetched yet");
  await expect(page.getByText(key)).toBeHidden();
  expect((await fetchFleet()).status()).toBe(200);
  await expect(row.getByText("Fetched", { exact: true })).toBeVisible();

  await row.getByRole("button").click();
  await page.getByRole("menuitem", { name: "Revoke the key" }).click();
  await page.getByRole("button", { name: "Revoke key" }).click();
  await expect(row).toContainText("Revoked");
  expect((await fetchFleet()).status()).toBe(401);
});

test("a change of locks warns of the driver whom it affects", async ({ page, game }) => {
  await visit(page, `/vehicles/${game.vehicleId}`);
  await act(page, game.plate, "Change the locks");
  await expect(page.getByRole("dialog")).toContainText(`Ada is in the driver seat of ${game.plate}.`);
});
