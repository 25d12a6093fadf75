import { setTimeout as sleep } from "node:timers/promises";
import { rollover } from "@/lib/diagnosis/recording/testing";
import { smallFleet } from "@/lib/server/testing/fleet";
import { recast, ScriptedHost } from "@/lib/server/testing/scripted-host";
import { expectAccessible } from "./support/accessibility";
import { button, dialog, visit } from "./support/pages";
import { expect, test } from "./support/test";

test.use({ role: "support" });

test("support replays a fall, and a designer gets from its address to the exit and back", async ({
  page,
  pageAs,
  api,
  demo,
}) => {
  const host = await ScriptedHost.registerAt(demo.server.url, api);
  const { tag, ada } = await smallFleet(api);
  const { model } = await api.vehicles.get({ id: "taxi-12" });
  const car = `taxi-${tag}`;
  await api.vehicles.create({ id: car, plate: car, modelId: model.id, ownerId: ada });
  for (let at = -4; at <= 2; at += 0.5) await sleep(450, await host.report(recast(rollover(at), ada, car)));

  await visit(page, `/desk?on=${host.id}&who=${ada}`);
  await button(page.getByRole("region", { name: "Findings" }), "Replay")
    .first()
    .click();
  const player = dialog(page).getByRole("group", { name: "Replay" });
  await expect(player).toContainText(/Only \d+ s before the fault was recorded/);
  await expect(player.getByRole("img", { name: "Ada and what was near, in 3D" })).toBeVisible();
  await player.press("f");
  await expect(player.getByRole("timer")).toHaveText("0.0 s");
  await player.press("Space");
  await expect(player.getByText(/Ada: [\d,]+ in below/)).toBeVisible();
  await player.press("Home");
  await expect(player.getByText("Ada", { exact: true })).toBeVisible();
  await expectAccessible(page);
  const address = await dialog(page).getByRole("link", { name: "Open as a page" }).getAttribute("href");
  await page.close();

  const designer = await pageAs("designer");
  await visit(designer, address);
  await expect(designer.getByRole("heading", { level: 1 })).toContainText("Player 1");
  await expect(designer.getByRole("main")).not.toContainText("Ada");
  await designer.getByRole("link", { name: "Open the exit in the designer" }).click();
  await expect(designer.getByRole("button", { name: "ExitOffset", exact: true })).toHaveAttribute(
    "aria-pressed",
    "true",
  );
  const exits = designer.getByRole("region", { name: "Exits that went wrong" });
  await expect(exits).toContainText(/on its roof.*0, 64, 90, as reported/);
  await expect(designer.getByText("Put out here")).toBeVisible();

  await exits.getByRole("link", { name: "Replay" }).click();
  await button(designer, "Open in sandbox").click();
  await expect(designer.getByText(/follow the recording from \d+ s before the fault/)).toBeVisible();
  await api.hosts.remove({ id: host.id });
});
