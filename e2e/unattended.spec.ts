import { setTimeout as sleep } from "node:timers/promises";
import { connect } from "@/lib/api/connect";
import { rollover } from "@/lib/diagnosis/recording/testing";
import { adaOnFoot } from "@/lib/diagnosis/testing";
import { addStaff, startServer } from "@/lib/server/testing/process";
import { startReceiver } from "@/lib/server/testing/receiver";
import { ScriptedHost } from "@/lib/server/testing/scripted-host";
import { visit } from "./support/pages";
import { bareTest as test, expect, useSession } from "./support/test";

let server, discord;
test.afterEach(() => Promise.all([server?.stop(), discord?.stop()]));

/** Only what the game as shipped can tell. */
function least({ vehicles, characters }) {
  return {
    vehicles: vehicles.map(({ offsets: _, ...vehicle }) => vehicle),
    characters: characters.map(({ id, connected, pawn, isInVehicle }) => ({ id, connected, pawn, isInVehicle })),
  };
}

test("a fall is noticed, mended and told to Discord with no page open, and a designer finds its exit", async ({
  page,
  context,
  folder,
}) => {
  discord = await startReceiver();
  server = await startServer({ MOTORPOOL_DATA: folder, MOTORPOOL_WEBHOOK_ALLOW: "127.0.0.1" }, ["--demo"]);
  const origin = server.url;
  const api = connect({ origin, headers: { cookie: await addStaff(server) } });
  const host = await ScriptedHost.registerAt(origin, api);
  const { model } = await api.vehicles.get({ id: "taxi-12" });
  await api.characters.create({ id: "ada", name: "Ada Rover" });
  await api.vehicles.create({ id: "car", plate: "NIGHT-1", modelId: model.id, ownerId: "ada" });
  await api.rules.set({ hostId: host.id, code: "falling", mode: "after", seconds: 1 });
  await api.webhooks.create({ name: "Staff", kind: "discord", url: discord.url });

  const rescued = adaOnFoot({ pawn: { position: [900, 900, 0], parent: null } }, rollover(0).vehicles[0]);
  const exitAt = performance.now() + 4000;
  let acknowledgements = [];
  while (discord.received.length === 0) {
    const world = acknowledgements.length > 0 ? rescued : rollover((performance.now() - exitAt) / 1000);
    const { commands } = await host.report(least(world), { acknowledgements });
    if (commands.length > 0) acknowledgements = commands.map(({ id }) => ({ id, outcome: "done" }));
    await sleep(450);
  }
  const [{ description }] = JSON.parse(discord.received[0].body).embeds;
  expect(description).toContain(`A rule rescued Ada Rover on ${host.name}`);
  expect(description).toMatch(/Likely falling through the map.*A later report confirms it/s);
  expect(description).toContain(`${origin}/desk?on=${host.id}&who=ada`);

  await expect.poll(async () => (await api.replays.ofModel({ id: model.id })).items).toHaveLength(1);
  await useSession(context, origin, await addStaff(server, "designer", "Dana Whitlock"));
  await visit(page, origin);
  await page.getByRole("link", { name: "The exit of Taxi went wrong for 1 player" }).click();
  const exits = page.getByRole("region", { name: "Exits that went wrong" });
  await exits.getByRole("button", { name: /Likely falling.*on its roof/ }).click();
  await exits.getByRole("link", { name: "Replay" }).click();
  await expect(page.getByRole("img", { name: "Player 1 and what was near, in 3D" })).toBeVisible();
  await page.getByRole("link", { name: "Open the exit in the designer" }).click();
  await expect(page.getByText("Put out here")).toBeVisible();
});
