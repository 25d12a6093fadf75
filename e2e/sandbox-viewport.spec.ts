import type { Locator } from "@playwright/test";
import { decode } from "fast-png";
import { sandboxOn } from "./support/sandbox";
import { expect, test } from "./support/test";

/** The share of the picture that is a taxi's yellow. */
async function yellowShare(canvas: Locator) {
  const { data, channels, width, height } = decode(await canvas.screenshot());
  let yellow = 0;
  for (let at = 0; at < data.length; at += channels)
    if (data[at] > 170 && data[at + 1] > 120 && data[at + 2] < 90) yellow++;
  return yellow / (width * height);
}

test("a fleet vehicle shows in its own shape, and it and a wall can be dragged from overhead", async ({ page }) => {
  const sandbox = sandboxOn(page);
  await page.goto("/sandbox?vehicle=taxi-33");
  const canvas = page.locator("canvas");
  await expect.poll(() => yellowShare(canvas), { timeout: 60_000 }).toBeGreaterThan(0.01);

  await page.getByRole("radio", { name: "Overhead camera" }).check();
  await sandbox.choose("Add", "A wall");
  await yellowShare(canvas);
  const { x, y, width, height } = (await canvas.boundingBox())!;
  const [middleX, middleY] = [x + width / 2, y + height / 2];
  async function dragDown(fromX: number) {
    await page.mouse.move(fromX, middleY);
    await page.mouse.down();
    await page.mouse.move(fromX, middleY + 60, { steps: 2 });
    await page.mouse.up();
  }

  // The camera is over the owner, with +X up the screen. The wall is on their left and the taxi on their right.
  const pixelsPerInch = height / 694;
  await dragDown(middleX - 126 * pixelsPerInch);
  await page.mouse.click(middleX + 60 * pixelsPerInch, middleY);
  await expect(page.getByRole("combobox", { name: "Vehicle or wall" })).toHaveValue("vehicle taxi-33");
  await dragDown(middleX + 60 * pixelsPerInch);

  const { steps } = await sandbox.recording();
  expect(steps.map((step) => step.do)).toEqual(["addObstacle", "addObstacle", "placeVehicle"]);
  expect(steps[1].center[0]).toBeLessThan(steps[0].center[0] - 50);
  expect(steps[2].position[0]).toBeLessThan(-50);
});
