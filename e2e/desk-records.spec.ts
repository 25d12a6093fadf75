import { adaOnFoot } from "@/lib/diagnosis/testing";
import { recast, ScriptedHost } from "@/lib/server/testing/scripted-host";
import { expectAccessible } from "./support/accessibility";
import { button, rows, visit } from "./support/pages";
import { expect, test } from "./support/test";

test.use({ role: "support", timezoneId: "Asia/Kathmandu" });

test("a stranger who was stuck is counted, and is found after they and their host have gone", async ({
  page,
  api,
  demo,
}) => {
  const host = await ScriptedHost.registerAt(demo.server.url, api);
  await host.hold(recast(adaOnFoot({ name: "Wanda Rover", footing: "below-ground" }), "guest-7", "van-x"));
  await visit(page, `/desk?on=${host.id}&who=guest-7`);
  await expect(button(page, "Rescue")).toBeVisible();
  await expect(page.getByRole("list", { name: "Support history" })).toContainText("Stuck in the map");

  await api.hosts.revokeKey({ id: host.id });
  await expect(page.getByText("is revoked, so no command can reach it")).toBeVisible();
  await expect(button(page, "Rescue")).toBeHidden();
  await expect(page.getByRole("list", { name: "Findings" })).toContainText("/bring");

  await button(page, "Close the inspector").click();
  await page.getByRole("tab", { name: "Statistics" }).click();
  await expect(page.getByText(/On all real game servers.*Asia\/Kath?mandu/)).toBeVisible();
  await expect(rows(page, "Stuck by cause").filter({ hasText: "under the map" })).toBeVisible();
  await page.getByText("Show as a table").click();
  await expect(rows(page, "Stuck by day")).toHaveCount(14);
  await expectAccessible(page);

  await api.hosts.remove({ id: host.id });
  await visit(page, `/desk?search=rover&on=${host.id}&who=guest-7`);
  await expect(page.getByText("That game server has been removed.")).toBeVisible();
  await page
    .getByRole("list", { name: "Past players found" })
    .getByRole("button", { name: /Wanda Rover/ })
    .click();
  await expect(page.getByRole("list", { name: "Support history" })).toContainText("Stuck in the map");
  await expectAccessible(page);
});
