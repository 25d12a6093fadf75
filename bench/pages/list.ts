// The grants with 10,000 rows loaded, beside the same list with a few hundred.
import { setTimeout as sleep } from "node:timers/promises";
import type { Page } from "@playwright/test";
import { figure } from "../support/targets";
import { click, frameFigures, framesDuring, open, pointAt, wheel, type Frames, type Site } from "./site";

const LONG = 10_000;
const SHORT = 300;
const BOX = "[role=group][aria-label=Grants]";
const BAR = "[role=group][aria-label=Selection]";
const REPEATS = 5;

const ACTIONS: Record<string, (page: Page, rows: number) => Promise<void>> = {
  async "scrolling by the wheel"(page) {
    await pointAt(page, BOX);
    await wheel(page, 60);
    await expectRow(page, 185);
    await wheel(page, -60);
  },

  async "dragging the scroll bar"(page, rows) {
    for (let step = 1; step <= 30; step++) await scrollToRow(page, Math.round((rows * 0.8 * step) / 30));
  },

  async "ticking a row"(page) {
    for (let row = 1; row <= 2 * REPEATS; row++) await tick(page, row, `${row} grant`);
  },

  async "ticking a range"(page) {
    for (let repeat = 0; repeat < REPEATS; repeat++) {
      await scrollToRow(page, 0);
      await tick(page, 1, "1 grant");
      await scrollToRow(page, 145);
      await page.keyboard.down("Shift");
      await tick(page, 150, "150 grants");
      await page.keyboard.up("Shift");
      await clear(page);
    }
  },

  async "ticking all"(page) {
    for (let repeat = 0; repeat < REPEATS; repeat++) {
      await press(page, `${BOX} thead input`, "200 grants");
      await press(page, `${BAR} button.link`, "All matching");
      await clear(page);
    }
  },
};

export async function measureList(site: Site): Promise<void> {
  const [short, long] = [await measureWith(site, SHORT), await measureWith(site, LONG)];
  for (const [name, frames] of long.frames)
    frameFigures(`${LONG.toLocaleString("en")} rows, ${name}`, frames, `with ${SHORT} rows`, short.frames.get(name)!);
  figure(`${LONG.toLocaleString("en")} rows, requests after a change`, long.requests, "", { atMost: 4 });
  figure(`  with ${SHORT} rows`, short.requests, "");
}

async function measureWith(
  { page, api }: Site,
  rows: number,
): Promise<{ frames: Map<string, Frames>; requests: number }> {
  await open(page, "/grants");
  await page.waitForFunction(
    ([selector, rows]) => {
      const box = document.querySelector(selector)!;
      const loaded = Number(box.querySelector("tbody tr:last-child")!.ariaRowIndex) - 2;
      if (loaded < rows) box.scrollTop = box.scrollHeight;
      return loaded >= rows;
    },
    [BOX, rows] as const,
    { timeout: 600_000 },
  );

  const frames = new Map<string, Frames>();
  for (const [name, act] of Object.entries(ACTIONS)) {
    await scrollToRow(page, 0);
    await sleep(500);
    frames.set(name, await framesDuring(page, () => act(page, rows)));
    if (await page.$(BAR)) await clear(page);
  }

  await scrollToRow(page, rows / 2);
  await sleep(1000);
  let requests = 0;
  page.on("request", (request) => (requests += Number(request.url().includes("/api/v1/grants"))));
  const refreshed = page.waitForRequest(/\/api\/v1\/grants/);
  await api.groups.create({ name: `Made with ${rows} rows loaded` });
  await refreshed;
  await sleep(2000);
  return { frames, requests };
}

const rowAt = (number: number): string => `${BOX} tr[aria-rowindex="${number + 1}"]`;

/** A blank list must not pass for a smooth one. */
async function expectRow(page: Page, number: number): Promise<void> {
  await page.waitForFunction((selector) => document.querySelector(selector) !== null, rowAt(number));
}

/** Leaves that many rows above the view. */
async function scrollToRow(page: Page, above: number): Promise<void> {
  await page.evaluate(
    ([selector, above]) => {
      const box = document.querySelector(selector)!;
      box.scrollTop = above * box.querySelector<HTMLElement>("tr[data-index]")!.offsetHeight;
    },
    [BOX, above] as const,
  );
  await expectRow(page, above + 5);
  await sleep(30);
}

function tick(page: Page, number: number, said: string): Promise<void> {
  return press(page, `${rowAt(number)} input`, said);
}

function clear(page: Page): Promise<void> {
  return press(page, `${BAR} button`, "");
}

/** Waits until the bar says this of the selection, or has gone if there is nothing to say. */
async function press(page: Page, selector: string, said: string): Promise<void> {
  await pointAt(page, selector);
  await click(page);
  await page.waitForFunction(
    ([bar, said]) => {
      const text = document.querySelector(`${bar} [role=status]`)?.textContent;
      return said ? text?.startsWith(said) : text === undefined;
    },
    [BAR, said] as const,
  );
  await sleep(200);
}
