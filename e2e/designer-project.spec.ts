import { cp, readdir, readFile, writeFile } from "node:fs/promises";
import path from "node:path";
import type { Page } from "@playwright/test";
import { sharedIsMissing, sharedPath } from "@/lib/testing/shared";
import { expectAccessible } from "./support/accessibility";
import { addSedan, checks, offsetOn, openModel, openTab, withoutWebGL } from "./support/designer";
import { button, confirm, dialog, toast, visit } from "./support/pages";
import { expect, test } from "./support/test";

test.use({ role: "designer" });
test.skip(sharedIsMissing, "The samples are not beside the project.");

const SAMPLE = sharedPath("samples/project");
const original = () => readFile(path.join(SAMPLE, "Assets/prefabs/police.prefab"), "utf8");
const card = (page: Page, name: string) => page.getByRole("listitem", { name });

async function projectWith(folder: string, name: string, text: string) {
  await cp(SAMPLE, folder, { recursive: true });
  await writeFile(path.join(folder, `Assets/prefabs/${name}.prefab`), text);
}

/** No test can work the system's folder dialog, so it gives a folder of the browser's own, which is as writable. */
async function offerToPicker(page: Page, folder: string) {
  const entries = await readdir(folder, { recursive: true, withFileTypes: true });
  const paths = entries.filter((entry) => entry.isFile()).map(({ parentPath, name }) => path.join(parentPath, name));
  const files = await Promise.all(
    paths.map(async (file) => [path.relative(folder, file), [...(await readFile(file))]]),
  );
  await page.evaluate(async (files) => {
    const top = await (await navigator.storage.getDirectory()).getDirectoryHandle("applejack", { create: true });
    for (const [name, bytes] of files) {
      let parent = top;
      for (const each of name.split("/").slice(0, -1)) parent = await parent.getDirectoryHandle(each, { create: true });
      const stream = await (await parent.getFileHandle(name.split("/").at(-1), { create: true })).createWritable();
      await stream.write(new Uint8Array(bytes));
      await stream.close();
    }
    window.showDirectoryPicker = async () => top;
  }, files);
}

/** Reads the police car's prefab there, after changing some of its text as the engine's editor might. */
function prefabOnDisk(page: Page, edit?: [string, string]) {
  return page.evaluate(async (edit) => {
    let parent = await navigator.storage.getDirectory();
    for (const name of ["applejack", "Assets", "prefabs"]) parent = await parent.getDirectoryHandle(name);
    const handle = await parent.getFileHandle("police.prefab");
    const text = await (await handle.getFile()).text();
    if (!edit) return text;
    const stream = await handle.createWritable();
    await stream.write(text.replace(...edit));
    await stream.close();
  }, edit);
}

test("a project's vehicle shows at its true size, and its mended exit is saved in the prefab", async ({ page }) => {
  await withoutWebGL(page);
  await visit(page, "/models/project");
  await offerToPicker(page, SAMPLE);
  await button(page, "Choose the project's folder").click();
  await expect(card(page, "Police")).toContainText(/Fails.*187.6 × 83.8 × 82.5 in/);
  await button(page, "Add 1 vehicle").click();

  await checks(page)
    .getByRole("button", { name: /^Move to/ })
    .click();
  await expect(checks(page)).not.toContainText("getting out is refused");
  const exit = await offsetOn(page, "ExitOffset");
  await expect(page.getByText("Draft saved")).toBeVisible();
  await button(page, "Try in the sandbox").click();
  await page.waitForURL(/sandbox/);
  await page.goBack();

  await openTab(page, "Prefab");
  await expect(button(page, "Save to police.prefab")).toBeEnabled();
  await prefabOnDisk(page, ['"0,30,0"', '"0,31,0"']);
  await button(page, "Save to police.prefab").click();
  await expect(page.getByText("have changed on the disk, so nothing was written")).toBeVisible();
  await prefabOnDisk(page, ['"Wheels"', '"Tyres"']);
  await button(page, "Save to police.prefab").click();
  await expect(toast(page, "Saved police.prefab.")).toBeVisible();
  expect(await prefabOnDisk(page)).toBe(
    (await original()).replace('"0,30,0"', `"${exit}"`).replace('"Wheels"', '"Tyres"'),
  );
  await expectAccessible(page);
});

test("a dropped project is pictured, and a stored shape of another size is swapped only when asked", async ({
  page,
  context,
  api,
  folder,
}) => {
  const { id, layout } = await addSedan(api, "Interceptor");
  await projectWith(folder, "interceptor", await original());
  await visit(page, "/models");
  const browser = await context.newCDPSession(page);
  for (const type of ["dragEnter", "dragOver", "drop"]) {
    await browser.send("Input.dispatchDragEvent", {
      type,
      x: 700,
      y: 500,
      data: { items: [], files: [folder], dragOperationsMask: 1 },
    });
  }
  const colours = await card(page, "Interceptor")
    .locator("img")
    .evaluate(async (image: HTMLImageElement) => {
      await image.decode();
      const canvas = new OffscreenCanvas(56, 35).getContext("2d");
      canvas.drawImage(image, 0, 0, 56, 35);
      return new Set(new Uint32Array(canvas.getImageData(0, 0, 56, 35).data.buffer)).size;
    });
  expect(colours).toBeGreaterThan(100);
  await expect(page.getByText("2 vehicles", { exact: true })).toBeVisible();
  await expectAccessible(page);
  for (const other of await card(page, "Police").getByRole("checkbox").all()) await other.uncheck();
  await button(page, "Add 1 vehicle").click();

  await expect(page.getByText(/This shape is .*, but the project builds one of 187.6 × 83.8 × 82.5 in/)).toBeVisible();
  expect(await api.models.get({ id })).toMatchObject({ layout, draft: null, prefabPath: "prefabs/interceptor.prefab" });
  await button(page, "Use the project's shape").click();
  await expect(page.getByText("prefabs/interceptor.prefab has other offsets than revision 1.")).toBeVisible();
  await openTab(page, "Shape");
  await expect(page.getByText("187.6 × 83.8 × 82.5 in")).toBeVisible();
});

test("a prefab opened by hand applies its root's scale, is mended, and asks before it takes a failing layout", async ({
  page,
  api,
  folder,
}) => {
  await withoutWebGL(page);
  const text = (await original()).replace('"Scale": "1,1,1"', '"Scale": "3,3,3"').replace('"0,30,0"', '"(0, 30, 0)"');
  await writeFile(path.join(folder, "giant.prefab"), text);
  await openModel(page, (await addSedan(api, "Giant")).id);
  await openTab(page, "Prefab");
  await page.getByLabel("Open a prefab").setInputFiles(path.join(folder, "giant.prefab"));
  await expect(page.getByText("reads this as zero")).toBeVisible();
  await expect(page.getByText("Draft saved")).toBeVisible();
  await page.reload();

  await button(page, "Download with this layout").click();
  await expect(dialog(page)).toContainText("too far to get back in");
  await expect(button(dialog(page), "Download")).toBeDisabled();
  await page.getByLabel("I know that it fails").check();
  const [download] = await Promise.all([page.waitForEvent("download"), confirm(page, "Download")]);
  expect(await readFile(await download.path(), "utf8")).toMatch(/"ExitOffset": "[-\d.,]+"/);
});
