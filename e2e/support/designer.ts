import { expect, type Page } from "@playwright/test";
import type { Api } from "@/lib/api/contract";
import { sharedPath } from "@/lib/testing/shared";

export const sampleModel = (name: string) => sharedPath("samples/models", name);
export const samplePrefab = (name: string) => sharedPath("samples/prefabs", `${name}.prefab`);

/** As in a browser that has it switched off. It also spares a test that draws nothing the software renderer. */
export function withoutWebGL(page: Page) {
  return page.addInitScript(() => (HTMLCanvasElement.prototype.getContext = () => null));
}

export async function demoLayout(api: Api, name: string) {
  const { items } = await api.models.list({ search: name });
  return (await api.models.get({ id: items.find((model) => model.name === name)!.id })).layout!;
}

/** A new model, published with the layout of the demo's sedan. */
export async function addSedan(api: Api, name: string) {
  const layout = await demoLayout(api, "Sedan");
  const { id } = await api.models.create({ name });
  await api.models.publish({ id, baseRevision: 0, layout });
  return { id, layout };
}

export const field = (page: Page, name: string) => page.getByRole("spinbutton", { name, exact: true });
export const openTab = (page: Page, name: string) => page.getByRole("tab", { name }).click();
export const checks = (page: Page) => page.getByRole("region", { name: "Checks" });

/** Waits until the shape has been measured. */
export async function openModel(page: Page, id: string, query = "") {
  await page.goto(`/models/${id}${query}`);
  await expect(checks(page)).toContainText("pass");
}

export async function type(page: Page, name: string, value: number | string) {
  await field(page, name).fill(`${value}`);
  await field(page, name).press("Enter");
}

export function offsetOn(page: Page, property: string) {
  return Promise.all(
    ["X", "Y", "Z"].map(async (axis) => Number(await field(page, `${property} ${axis}`).inputValue())),
  );
}

export async function paste(page: Page, text: string) {
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.evaluate((text) => navigator.clipboard.writeText(text), text);
  await page.keyboard.press("ControlOrMeta+V");
}
