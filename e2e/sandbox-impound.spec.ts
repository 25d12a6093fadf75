import { withoutWebGL } from "./support/designer";
import { sandboxOn } from "./support/sandbox";
import { expect, test } from "./support/test";

test.use({ role: "designer" });
test.beforeEach(({ page }) => withoutWebGL(page));

test("a copy of an impounded vehicle refuses even a holder of its keys, until it is released", async ({ page }) => {
  const sandbox = sandboxOn(page);
  await page.goto("/sandbox?vehicle=aj-6726");
  await sandbox.control("Ivo Marić");
  await sandbox.button("Driver seat").click();
  await expect(sandbox.decision).toContainText("is impounded (Left across the ambulance bay)");
  await sandbox.show("World");
  await page.getByRole("switch", { name: "Impounded" }).click();
  await sandbox.button("Driver seat").click();
  await expect(sandbox.decision).toContainText("Ivo Marić sits down");
});

test("a copy of a group's vehicle brings members, who drive it until it is impounded", async ({ page }) => {
  const sandbox = sandboxOn(page);
  await page.goto("/sandbox?vehicle=pd-101");
  await sandbox.control("Mara Kowalczyk");
  await sandbox.button("Driver seat").click();
  await expect(sandbox.seats("PD-101")).toContainText("Driver: Mara Kowalczyk");
  await sandbox.choose("Faults", "Impound");
  await expect(sandbox.findings).toContainText("access-lapsed");
});
