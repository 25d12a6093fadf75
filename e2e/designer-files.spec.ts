import { readFile, truncate, writeFile } from "node:fs/promises";
import path from "node:path";
import type { Page } from "@playwright/test";
import { asGlb, boxDocument, PACKINGS } from "@/lib/formats/model/testing";
import { sharedIsMissing, sharedPath } from "@/lib/testing/shared";
import { expectAccessible } from "./support/accessibility";
import {
  addSedan,
  checks,
  field,
  offsetOn,
  openModel,
  openTab,
  sampleModel,
  samplePrefab,
  type,
  withoutWebGL,
} from "./support/designer";
import { button, confirm, visit } from "./support/pages";
import { expect, test } from "./support/test";

test.use({ role: "designer" });
test.skip(sharedIsMissing, "The samples are not beside the project.");
test.beforeEach(({ page }) => withoutWebGL(page));

const kaykit = (...endings: string[]) => endings.map((ending) => sampleModel(`kaykit/car_police.${ending}`));
const inPoliceFolder = (name: string) => sharedPath("samples/project/Assets/vehicles/police", name);
const KAYKIT_TEXTURE = sampleModel("kaykit/citybits_texture.png");

async function startAdding(page: Page) {
  await visit(page, "/models");
  await button(page, "Add model").click();
  const dialog = page.getByRole("dialog", { name: "Add a model" });
  return {
    dialog,
    choose: (files) => dialog.getByLabel("Model files").setInputFiles(files),
    clear: () => dialog.getByRole("button", { name: "Clear" }).click(),
    async add(name: string) {
      await dialog.getByLabel("Name").fill(name);
      await dialog.getByRole("button", { name: "Add model" }).click();
      await expect(page.getByRole("heading", { name })).toBeVisible();
    },
  };
}

async function downloaded(page: Page) {
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    button(page, "Download with this layout").click(),
  ]);
  return readFile(await download.path(), "latin1");
}

test("every sample opens", async ({ page }) => {
  const { dialog, choose, clear } = await startAdding(page);
  for (const [files, says] of [
    [[sampleModel("muscle-car-draco.glb")], "5,822 triangles, 185.7 × 86 × 46."],
    [[sampleModel("ambulance.gltf")], "2,588 triangles"],
    [[sampleModel("sketchbook-car.glb")], "13,278 triangles"],
    [[sampleModel("kenney/vehicle-truck-green.glb"), sampleModel("kenney/Textures/colormap.png")], "1,104 triangles"],
    [[...kaykit("gltf", "bin"), KAYKIT_TEXTURE], "36.9 × 16.5"],
    [[...kaykit("fbx"), KAYKIT_TEXTURE], "93.8 × 41.9"],
    [[...kaykit("obj", "mtl"), KAYKIT_TEXTURE], "Add its .vmdl"],
    [["police_body.vmdl", "car_police.fbx", "citybits_texture.png"].map(inPoliceFolder), "187.6 × 83.8 × 76.3"],
    [[samplePrefab("sedan")], "1 box, 180 × 72 × 56 in"],
    ...["clover-scooter", "drivingdrunk-car_easy", "sandbox-car-seat", "sandbox-hoverball"].map((name) => [
      [samplePrefab(name)],
      "no VehicleComponent",
    ]),
  ]) {
    await choose(files);
    await expect(dialog).toContainText(says);
    await expect(dialog).not.toContainText("is missing");
    await expect(dialog.getByRole("button", { name: "Add model" })).toBeEnabled();
    await clear();
  }
});

test("a GLB opens however it is packed", async ({ page }) => {
  const { dialog, choose, clear } = await startAdding(page);
  for (const [name, pack] of Object.entries(PACKINGS)) {
    const document = boxDocument();
    pack(document);
    await choose({
      name: `${name}.glb`,
      mimeType: "model/gltf-binary",
      buffer: Buffer.from((await asGlb(document)).bytes),
    });
    await expect(dialog).toContainText("12 triangles, 180 × 72 × 60");
    await clear();
  }
});

test("a missing buffer is named, a missing texture only warns, and each can be added", async ({ page }) => {
  const { dialog, choose } = await startAdding(page);
  await choose(kaykit("gltf"));
  await expect(dialog.getByRole("alert")).toContainText("car_police.bin");
  await choose(kaykit("bin"));
  await expect(dialog).toContainText("The texture citybits_texture.png is missing");
  await expect(dialog.getByRole("button", { name: "Add model" })).toBeEnabled();
  await expectAccessible(page);
  await choose(KAYKIT_TEXTURE);
  await expect(dialog).toContainText("1,316 triangles");
  await expect(dialog).not.toContainText("is missing");
});

test("a file that cannot be used is refused with the cause, and its addresses are not fetched", async ({
  page,
  context,
  folder,
  baseURL,
}) => {
  const { dialog, choose, clear } = await startAdding(page);
  const requests = [];
  context.on("request", (request) => requests.push(request.url()));
  const glb = await readFile(sampleModel("muscle-car-draco.glb"));
  const gltf = await readFile(kaykit("gltf")[0], "utf8");
  for (const [name, content, says, size] of [
    ["short.glb", glb.subarray(0, 9000), "short.glb is cut short"],
    ["car.blend", "BLENDER", "car.blend is not a model"],
    ["huge.glb", glb, "the limit is 64 MB", 65 * 2 ** 20],
    ["linked.gltf", gltf.replace("car_police.bin", `${baseURL}/linked.bin`), "linked.bin"],
  ]) {
    const file = path.join(folder, name);
    await writeFile(file, content);
    if (size) await truncate(file, size);
    await choose(file);
    await expect(dialog.getByRole("alert")).toContainText(says);
    await expect(dialog.getByRole("button", { name: "Add model" })).toBeDisabled();
    await clear();
  }
  expect(requests.filter((url) => url.includes("linked"))).toEqual([]);
});

test("a toy is calibrated to its true length, and its markers give the layout", async ({ page }) => {
  const { choose, add } = await startAdding(page);
  await choose(sampleModel("sketchbook-car.glb"));
  await add("Runabout");
  await expect(page.getByText("very small for a car")).toBeVisible();
  const helpers = page.getByRole("listitem").filter({ hasText: "Collision mesh" }).getByRole("checkbox");
  await expect(helpers.first()).not.toBeChecked();
  await expectAccessible(page);

  await type(page, "True length", 180);
  await expect(page.getByText("very small for a car")).toBeHidden();
  await openTab(page, "Place");
  await expect(checks(page)).toContainText("pass");
  const [, left] = await offsetOn(page, "DriverSeatOffset");
  expect(left).toBeGreaterThan(17);
  await page.getByLabel("Driver's side").selectOption("right");
  await button(page, "Suggest a layout").click();
  await expect(page.getByText(/markers in the model/)).toBeVisible();
  expect((await offsetOn(page, "DriverSeatOffset"))[1]).toBeLessThan(-17);

  await expect(page.getByText("Draft saved")).toBeVisible();
  const { draft } = await (await page.request.get(`/api/v1${new URL(page.url()).pathname}`)).json();
  expect(draft.verdict).toBe("warn");
  expect(draft.layout.appearance.calibration).toMatchObject({ origin: [0, 0, 0], scale: expect.closeTo(1.85, 1) });

  await openTab(page, "Shape");
  await button(page, "Replace").click();
  await page.getByLabel("Model files").setInputFiles(sampleModel("ambulance.gltf"));
  await confirm(page, "Use this shape");
  await expect(page.getByText("2,588 triangles")).toBeVisible();
  await expect(field(page, "True length")).toHaveValue(/^23\d/);
});

test("a dropped folder becomes a model, and a prefab dropped on its page is opened", async ({ page, context }) => {
  const browser = await context.newCDPSession(page);
  async function drop(file: string) {
    const data = { items: [], files: [file], dragOperationsMask: 1 };
    for (const type of ["dragEnter", "dragOver", "drop"]) {
      await browser.send("Input.dispatchDragEvent", { type, x: 700, y: 500, data });
    }
  }
  await visit(page, "/models");
  await drop(sampleModel("kenney"));
  await expect(page.getByRole("dialog")).toContainText("1,104 triangles");
  await expect(page.getByRole("dialog")).not.toContainText("is missing");
  await confirm(page, "Add model");
  await expect(page.getByRole("tab", { name: "Prefab" })).toBeVisible();
  await drop(samplePrefab("sedan"));
  await expect(page.getByRole("region", { name: "sedan.prefab" })).toContainText("10, -16, 12");
});

test("a typed box is a shape", async ({ page }) => {
  const { dialog, add } = await startAdding(page);
  await dialog.getByRole("radio", { name: "A plain box" }).check();
  await field(page, "Box Width").fill("90");
  await add("Crate");
  await expect(checks(page)).toContainText("checks pass");
  await openTab(page, "Shape");
  await expect(page.getByText("180 × 90 × 62 in")).toBeVisible();
});

test("a prefab comes back with only the moved offset changed", async ({ page, api }) => {
  const original = await readFile(samplePrefab("sedan"), "latin1");
  await openModel(page, (await addSedan(api, "Prefabbed")).id);
  await openTab(page, "Prefab");
  await page.getByLabel("Open a prefab").setInputFiles(samplePrefab("sedan"));
  await button(page, "Use the prefab's offsets").click();
  expect(await downloaded(page)).toBe(original);
  await expectAccessible(page);

  await openTab(page, "Place");
  await type(page, "DriverSeatOffset Z", 4.5);
  await openTab(page, "Prefab");
  expect(await downloaded(page)).toBe(original.replace('"10,16,12"', '"10,16,4.5"'));
  await page.getByRole("radio", { name: "C#" }).check();
  await expect(page.getByText("DriverSeatOffset = new Vector3( 10f, 16f, 4.5f );")).toBeVisible();

  await button(page, "Close the prefab").click();
  await page.getByLabel("Open a prefab").setInputFiles(samplePrefab("clover-scooter"));
  await expect(page.getByText("no VehicleComponent")).toBeVisible();
  await expect(button(page, "Download with this layout")).toBeHidden();
  await expect(button(page, "Suggest a layout from its markers")).toBeVisible();
});
