import { connect } from "@/lib/api/connect";
import { adaOnFoot, OFFSETS } from "@/lib/diagnosis/testing";
import { addStaff, startServer } from "@/lib/server/testing/process";
import { answering, startReceiver, WEBHOOK_TOKEN } from "@/lib/server/testing/receiver";
import { ScriptedHost } from "@/lib/server/testing/scripted-host";
import { expectAccessible } from "./support/accessibility";
import { button, visit } from "./support/pages";
import { bareTest as test, expect, useSession } from "./support/test";

let server, discord;
test.afterEach(() => Promise.all([server?.stop(), discord?.stop()]));

test("an owner follows the first steps to an alert, and the desk notifies", async ({ page, context, folder }) => {
  discord = await startReceiver();
  server = await startServer({ MOTORPOOL_DATA: folder, MOTORPOOL_WEBHOOK_ALLOW: "127.0.0.1" });
  const origin = server.url;
  const cookie = await addStaff(server, "admin", "Avery Quinn");
  await useSession(context, origin, cookie);
  const api = connect({ origin, headers: { cookie } });
  await context.grantPermissions(["notifications"]);
  // Playwright sees no notification and keeps every page in focus, and headless Chromium says “denied” whatever is granted.
  await page.addInitScript(() => {
    window.notified = [];
    document.hasFocus = () => false;
    window.Notification = class extends Notification {
      static permission = "granted";
      constructor(title, options) {
        super(title, options);
        window.notified.push(this);
      }
    };
  });

  await visit(page, origin);
  const steps = page.getByRole("region", { name: "Connect your own game" });
  await expect(steps).toContainText("0 of 4");
  await button(page, "Put away").click();
  await expect(steps).toBeHidden();
  await button(page, "Show the steps to connect your own game").click();
  const host = await ScriptedHost.registerAt(origin, api);
  await host.report(adaOnFoot());
  await expect(steps).toContainText("See the first report, done");

  await steps.getByText("Set an alert").click();
  await steps.getByRole("link", { name: "Go to Alerts" }).click();
  await button(page, "Add a webhook").click();
  await page.getByLabel("Name").fill("Staff channel");
  await page.getByLabel("Address").fill(new URL(discord.url).origin);
  await button(page, "Add webhook").click();
  await expect(page.getByRole("dialog")).toContainText("This is not a Discord webhook’s address");
  await page.getByLabel("Address").fill(discord.url);
  await button(page, "Add webhook").click();

  const log = page.getByRole("region", { name: "Deliveries" });
  discord.answers.push(answering(500));
  await button(page, "Send a test to Staff channel").click();
  await expect(log).toContainText("Discord answered 500");
  await button(page, "Send a test to Staff channel").click();
  await expect(log).toContainText("Delivered");
  expect(discord.received[1].body).toContain(`(${origin}/desk)`);
  expect(await page.content()).not.toContain(WEBHOOK_TOKEN);
  await expectAccessible(page);

  await api.models.create({ name: "Taxi", prefab: { path: "taxi.prefab", offsets: OFFSETS, appearance: null } });
  await visit(page, origin);
  await expect(page.getByRole("region", { name: "Start your fleet" })).toBeVisible();
  await expect(steps).toBeHidden();

  await visit(page, `${origin}/desk`);
  await button(page, "Notify me").click();
  await expect(button(page, "Notify me")).toHaveAttribute("aria-pressed", "true");
  await host.hold(adaOnFoot({ name: "Ada", footing: "below-ground" }));
  await expect.poll(() => page.evaluate(() => window.notified.at(-1).title)).toBe(`Ada needs help on ${host.name}`);
  await page.evaluate(() => window.notified.at(-1).dispatchEvent(new Event("click")));
  await expect(page).toHaveURL(/who=ada/);
});
