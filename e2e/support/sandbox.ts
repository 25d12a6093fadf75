import { readFile } from "node:fs/promises";
import { expect, type Page } from "@playwright/test";
import { readScenario } from "@/lib/sandbox/scenario/read-scenario";
import { ticksOf } from "@/lib/sandbox/scenario/time";
import { button as buttonIn } from "./pages";

/** The sandbox's page, as someone who uses it would name its parts. */
export function sandboxOn(page: Page) {
  const button = (name: string) => buttonIn(page, name);
  const itemOf = (list: string, name: string) =>
    page.getByRole("list", { name: list }).getByRole("listitem", { name, exact: true });
  const clock = page.getByRole("timer");
  const seconds = async () =>
    (await clock.innerText()).split(":").reduce((sum, part) => sum * 60 + parseFloat(part), 0);

  async function download(name: string) {
    const [file] = await Promise.all([page.waitForEvent("download"), button(name).click()]);
    return readFile(await file.path(), "utf8");
  }

  /** Waits on the sandbox's clock, which a busy machine slows. */
  async function letPass(duration: number) {
    const until = (await seconds()) + duration;
    await expect.poll(seconds, { intervals: [50], timeout: 60_000 }).toBeGreaterThanOrEqual(until);
  }

  return {
    button,
    clock,
    download,
    letPass,
    character: (name: string) => itemOf("Characters", name),
    seats: (name: string) => itemOf("Seats", name),
    findings: page.getByRole("region", { name: "Findings" }),
    decision: page.getByRole("status", { name: "Latest decision" }),
    show: (tab: string) => page.getByRole("tab", { name: tab, exact: true }).click(),
    recording: async () => readScenario(await download("Download the scenario")).scenario,

    async control(name: string) {
      await itemOf("Characters", name).getByRole("button").click();
    },
    async choose(menu: "Add" | "Faults", item: string) {
      await button(menu).click();
      await page.getByRole("menuitem", { name: item, exact: true }).click();
      await expect(page.getByRole("menu")).toBeHidden();
    },
    async hold(key: string, duration: number) {
      await page.keyboard.down(key);
      await letPass(duration);
      await page.keyboard.up(key);
    },
    async windTo(moment: number) {
      await page.getByRole("slider", { name: "Moment" }).fill(`${ticksOf(moment)}`);
      await expect.poll(seconds).toBe(moment);
    },
  };
}
