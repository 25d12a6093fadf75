// From a press to what it asks for, at full size and at a tenth. The two take turns, so that a slow spell falls on both.
import { setTimeout as sleep } from "node:timers/promises";
import { nameOf } from "../support/fill-fleet";
import { figure, percentile } from "../support/targets";
import { click, open, pointAt, timePress, type Sign, type Site } from "./site";

const TARGET = { under: 150 };
const WARM_UP = 3;
const SEARCHES = 40;
const TOURS = 20;
/** A quick typist's. */
const KEY_EVERY_MS = 100;

/** Each step's times: at full size, and at a tenth. */
type Times = Map<string, [number[], number[]]>;

function note(times: Times, step: string, site: number, time: number): void {
  if (!times.has(step)) times.set(step, [[], []]);
  times.get(step)![site]!.push(time);
}

function print(times: Times): void {
  const p95 = (samples: number[]): number => percentile(samples.slice(WARM_UP), 0.95);
  for (const [step, [full, tenth]] of times) {
    const median = percentile(full.slice(WARM_UP), 0.5);
    figure(`${step}: p95 (median ${median.toFixed(0)}, first ${full[0]!.toFixed(0)})`, p95(full), "ms", TARGET);
    figure("  with a tenth of the fleet", p95(tenth), "ms");
  }
}

/** No search is made twice, so none is answered from the page's memory. */
export async function measurePalette(...sites: Site[]): Promise<void> {
  for (const { page } of sites) {
    await open(page, "/vehicles");
    await page.keyboard.press("Control+k");
  }
  const times: Times = new Map();
  for (let round = 0; round < WARM_UP + SEARCHES; round++) {
    for (const [index, site] of sites.entries()) {
      const plate = String((round * 7919) % site.size).padStart(6, "0");
      const name = nameOf(round).replace(/\b./g, (initial) => initial.toUpperCase());
      note(times, "Palette, from a key to a plate", index, await timeSearch(site, plate));
      note(times, "Palette, from a key to a name", index, await timeSearch(site, name));
    }
  }
  print(times);
}

/** Times the last key, which comes while the answers to those before it may still be on their way. */
async function timeSearch({ page }: Site, text: string): Promise<number> {
  await page.locator("[cmdk-input]").fill(text.slice(0, -3));
  await page.keyboard.type(text.slice(-3, -1), { delay: KEY_EVERY_MS });
  const signs: Sign[] = [
    ["[cmdk-input]", text],
    ["[cmdk-list][aria-busy=false] [role=option]", text],
  ];
  return timePress(page, () => page.keyboard.press(text.at(-1)!), ...signs);
}

const inSidebar = (href: string): string => `nav[aria-label=Workspaces] a[href="${href}"]`;
const inRow = (round: number, list: string): string =>
  `main tbody tr:nth-child(${1 + (round % 12)}) a[href^="${list}/"]`;

const TOUR: [page: string, link: (round: number) => string][] = [
  ["Vehicles", () => inSidebar("/vehicles")],
  ["a vehicle", (round) => inRow(round, "/vehicles")],
  ["Characters", () => inSidebar("/characters")],
  ["a character", (round) => inRow(round, "/characters")],
  ["Grants", () => inSidebar("/grants")],
  ["Groups", () => inSidebar("/groups")],
  ["a group", (round) => inRow(round, "/groups")],
  ["Overview", () => inSidebar("/")],
];

/** The press comes as the pointer arrives, as a finger's does. A page is there when its heading and its rows are. */
export async function measureNavigation(...sites: Site[]): Promise<void> {
  for (const { page } of sites) await open(page, "/");
  const times: Times = new Map();
  for (let round = 0; round < WARM_UP + TOURS; round++) {
    for (const [name, linkOf] of TOUR) {
      for (const [index, { page }] of sites.entries()) {
        const link = linkOf(round);
        // An avatar's initials come before the name.
        const heading = await page.$eval(link, ({ lastChild }) => lastChild!.textContent!);
        await pointAt(page, link);
        const time = await timePress(page, () => click(page), ["h1", heading], ["main tbody tr a", ""]);
        note(times, `From a press to ${name}`, index, time);
        await sleep(100);
      }
    }
  }
  print(times);
}
