import { setTimeout as sleep } from "node:timers/promises";
import { adaOnFoot } from "@/lib/diagnosis/testing";
import { ScriptedHost } from "@/lib/server/testing/scripted-host";
import { expectAccessible } from "./support/accessibility";
import { visit } from "./support/pages";
import { expect, test } from "./support/test";

test("a call waits for staff, a rule is previewed and tried, and its failure comes back to them", async ({
  page,
  api,
  demo,
}) => {
  const host = await ScriptedHost.registerAt(demo.server.url, api);
  const calls = [{ id: "1", character: "caller", text: "<b>help</b> I cannot move" }];
  const game = { footing: "clear", heard: "", isRunning: true };
  const running = (async () => {
    for (let acknowledgements = []; await sleep(250, game.isRunning);) {
      const report = adaOnFoot({ id: "caller", name: "Noor", footing: game.footing });
      const reply = await host.report(report, { calls, acknowledgements });
      acknowledgements = reply.commands.map(({ id }) => ({ id, outcome: "refused", detail: "There is no room." }));
      game.heard = reply.calls[0]?.status;
    }
  })();

  await visit(page, `/desk?host=${host.id}`);
  const row = page.getByRole("button", { name: /Noor.*Called for help/ });
  await expect(row).toContainText("<b>help</b> I cannot moveThe reports show no fault.");
  expect(game.heard).toBe("received");
  game.footing = "overlapping";
  await expect(row).toContainText("Stuck in the map");

  await expect.poll(async () => (await api.desk.history({ characterId: "caller" })).findings).toHaveLength(2);
  await visit(page, `/rules?host=${host.id}`);
  await page.getByRole("button", { name: "Change the rule for Stuck in the map" }).click();
  const dialog = page.getByRole("dialog");
  await dialog.getByRole("radio", { name: "After a wait" }).check();
  await dialog.getByRole("spinbutton", { name: "Wait" }).fill("1");
  await page.keyboard.press("Tab");
  await expect(dialog.getByRole("region", { name: "Preview" })).toContainText(/1 rescue for 1 player.*Noor/);
  await expectAccessible(page);
  await dialog.getByRole("button", { name: "Save" }).click();
  await expect(page.getByRole("row", { name: /Stuck in the map/ })).toContainText("rescue after 1 s");

  await visit(page, `/desk?host=${host.id}`);
  await expect(row).toContainText("Automatic rescue did not help");
  await row.click();
  await expect(page.getByRole("region", { name: "Rescue", exact: true })).toContainText(
    "By the rule “Stuck in the map",
  );
  await expect.poll(() => game.heard).toBe("staff-told");
  await expectAccessible(page);
  await page.getByRole("button", { name: "Close the call" }).click();
  await dialog.getByRole("button", { name: "Close the call" }).click();
  await expect.poll(() => game.heard).toBe("closed");
  await expect(page.getByRole("list", { name: "Support history" })).toContainText("Closed by Avery Quinn");

  game.isRunning = false;
  await running;
  await api.hosts.remove({ id: host.id });
});
