import type { Page } from "@playwright/test";
import { decode } from "fast-png";
import { addSedan, checks, demoLayout, offsetOn, openModel, openTab, type } from "./support/designer";
import { passFrames, watchGpu } from "./support/gpu";
import { button, visit } from "./support/pages";
import { expect, test } from "./support/test";

test.use({ role: "designer" });

const viewport = (page: Page) => page.getByRole("group", { name: "Viewport" });

async function chooseView(page: Page, name: string) {
  await page.getByRole("radio", { name }).check();
  await passFrames(page, 3);
}

/** A figure's tag stands on its head, which from the top is over its origin. */
async function headOf(page: Page, name: string) {
  const { x, y, width, height } = await viewport(page).getByText(name, { exact: true }).boundingBox();
  return { x: x + width / 2, y: y + height };
}

async function drag(page: Page, from: { x: number; y: number }, by: [number, number], meanwhile = async () => {}) {
  await page.mouse.move(from.x, from.y);
  await page.mouse.down();
  await page.mouse.move(from.x + by[0], from.y + by[1], { steps: 3 });
  await meanwhile();
  await page.mouse.up();
}

/** The middle of the viewport, clear of its tools. */
async function picture(page: Page) {
  await passFrames(page, 3);
  const { x, y, width, height } = await viewport(page).boundingBox();
  return decode(await page.screenshot({ clip: { x, y: y + 130, width, height: height - 190 } })).data;
}

const shareChanged = (a, b) => a.filter((value, at) => Math.abs(value - b[at]) > 12).length / a.length;

test("a point is dragged by its gizmo or its figure, and nudged, each as one step to undo", async ({ page, api }) => {
  const { id, layout } = await addSedan(api, "Dragged");
  const [x, y, z] = layout.offsets.exitOffset;
  await openModel(page, id);
  await chooseView(page, "Top");
  await page.keyboard.press("3");
  await passFrames(page, 3);

  // From the top, the nose points left and the left side is below.
  const head = await headOf(page, "Exit");
  await drag(page, { x: head.x - 50, y: head.y }, [-60, 25]);
  const [forward, ...others] = await offsetOn(page, "ExitOffset");
  expect(forward).toBeGreaterThan(x + 10);
  expect(others).toEqual([y, z]);
  await page.keyboard.press("ControlOrMeta+Z");
  expect(await offsetOn(page, "ExitOffset")).toEqual([x, y, z]);
  await expect(button(page, "Undo")).toBeDisabled();

  await page.keyboard.press("1");
  await page.getByLabel("Grid").selectOption("4");
  await passFrames(page, 3);
  await drag(page, head, [30, -70], () => expect(checks(page)).toContainText("in into the vehicle's body"));
  const dragged = await offsetOn(page, "ExitOffset");
  expect(dragged.map((inches) => Math.abs(inches % 4))).toEqual([0, 0, 0]);

  await page.keyboard.press("ArrowLeft");
  await page.keyboard.press("Shift+ArrowDown");
  await page.keyboard.press("PageUp");
  expect(await offsetOn(page, "ExitOffset")).toEqual([dragged[0] + 4, dragged[1] + 40, 4]);
  for (let step = 0; step < 4; step++) await page.keyboard.press("ControlOrMeta+Z");
  expect(await offsetOn(page, "ExitOffset")).toEqual([x, y, z]);
  await page.keyboard.press("ControlOrMeta+Shift+Z");
  expect(await offsetOn(page, "ExitOffset")).toEqual(dragged);
});

test("a click seats the driver on the roof, or through it on the cushion", async ({ page, api }) => {
  const { id, layout } = await addSedan(api, "Clicked");
  const roof = Math.max(...layout.appearance.body.boxes.map(({ center, size }) => center[2] + size[2] / 2));
  await openModel(page, id);
  await chooseView(page, "Top");
  const { x, y } = await headOf(page, "Driver");
  async function seatedHeight() {
    await button(page, "Put the driver on a surface").click();
    await passFrames(page, 3);
    await page.mouse.click(x, y);
    return (await offsetOn(page, "DriverSeatOffset"))[2];
  }
  expect(await seatedHeight()).toBeCloseTo(roof - 18, -0.5);
  await button(page, "See-through body").click();
  expect(await seatedHeight()).toBeCloseTo(layout.offsets.driverSeatOffset[2], -0.5);
});

test("each way of looking changes the picture, frees what it used, and then draws nothing", async ({ page, api }) => {
  const gpuUse = await watchGpu(page);
  await openModel(page, (await addSedan(api, "Viewed")).id);
  await expect(viewport(page).getByText("Driver", { exact: true })).toBeVisible();
  await page.waitForLoadState("load");
  const plain = await picture(page);
  const { objects } = await gpuUse();

  for (const tool of ["See-through body", "Section cut", "Map of valid exits"]) {
    await button(page, tool).click();
    await expect.poll(async () => shareChanged(plain, await picture(page)), tool).toBeGreaterThan(0.02);
    await button(page, tool).click();
  }
  await button(page, "Distances").click();
  await expect(viewport(page).getByText(/^[\d.]+ in apart$/)).toBeVisible();
  await button(page, "Distances").click();
  await openTab(page, "Shape");
  await expect(viewport(page).getByText("Player, 72 in")).toBeVisible();
  await openTab(page, "Place");
  await chooseView(page, "Driver's eyes");
  expect(shareChanged(plain, await picture(page))).toBeGreaterThan(0.2);
  await chooseView(page, "Perspective");
  await expect.poll(async () => (await gpuUse()).objects).toBe(objects);

  const { draws } = await gpuUse();
  await passFrames(page, 60);
  expect((await gpuUse()).draws).toBe(draws);
  await type(page, "ExitOffset X", 1);
  await expect.poll(async () => (await gpuUse()).draws).toBeGreaterThan(draws);
});

// `npm run bench -- viewport` asks for more. Each takes a software renderer seconds, and a leak shows with a few.
const PARADE = Number(process.env.MOTORPOOL_PARADE ?? 3);

test(`opening ${PARADE} models in turn leaves nothing on the GPU`, async ({ page, api }) => {
  test.setTimeout(120_000 + PARADE * 15_000);
  const demos = await Promise.all(["Sedan", "Taxi", "Van"].map((name) => demoLayout(api, name)));
  const models = [];
  for (let index = 0; index < PARADE; index++) {
    models.push(await api.models.create({ name: `Parade ${index}`, startingLayout: demos[index % demos.length] }));
  }
  await page.setViewportSize({ width: 400, height: 400 });
  const gpuUse = await watchGpu(page);
  await visit(page, "/account");
  // Without a page load, which would free everything by itself.
  const go = (address: string) => page.evaluate((address) => window.next.router.push(address), address);

  for (const { id, name } of models) {
    await go(`/models/${id}`);
    await expect(page.getByRole("img", { name: `${name} in 3D` }).getByText("Driver")).toBeVisible();
  }
  await expect.poll(gpuUse).toMatchObject({ contexts: 1 });
  expect((await gpuUse()).objects).toBeGreaterThan(0);
  await go("/account");
  await expect.poll(gpuUse).toMatchObject({ contexts: 0, objects: 0 });
  await expect.poll(() => page.workers()).toEqual([]);
  for (const { id } of models) await api.models.remove({ id });
});
