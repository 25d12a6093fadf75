// The desk's Map tab while 20 full game servers report, beside the same tab showing one of them.
import { setTimeout as sleep } from "node:timers/promises";
import type { Page } from "@playwright/test";
import { connect } from "@/lib/api/connect";
import { BusyServer, PLAYERS } from "../support/busy-server";
import { frameFigures, framesDuring, open, pointAt, wheel, type Frames, type Site } from "./site";

const HOSTS = 20;
const REPORT_EVERY_MS = 500;
const LEAST_DRAWS = 30;
const MAP = "figure canvas";

const ACTIONS: Record<string, (page: Page) => Promise<void>> = {
  watching: () => sleep(8000),

  async panning(page) {
    const { x, y } = await pointAt(page, MAP);
    await page.mouse.down();
    for (let step = 1; step <= 150; step++) {
      await page.mouse.move(x + 150 * Math.sin(step / 12), y + 60 * Math.sin(step / 7));
      await sleep(16);
    }
    await page.mouse.up();
  },

  async zooming(page) {
    await pointAt(page, MAP);
    await page.keyboard.down("Control");
    for (const notches of [-10, 10, -10, 10]) await wheel(page, notches);
    await page.keyboard.up("Control");
  },

  async scrolling(page) {
    await pointAt(page, MAP);
    await wheel(page, 70);
    await wheel(page, -70);
  },
};

export async function measureMap({ page, api, url }: Site): Promise<void> {
  const hosts = [];
  for (let number = 0; number < HOSTS; number++) {
    const { id, key } = await api.hosts.create({ name: `Server ${number}` });
    const { host } = connect({ origin: url, headers: { authorization: `Bearer ${key}` } });
    const game = new BusyServer(number);
    await game.upload(host);
    hosts.push({ id, host, game });
  }

  let isReporting = true;
  const started = performance.now();
  const reporting = hosts.map(async ({ host, game }, number) => {
    for (let sequence = 0; isReporting; sequence++) {
      await sleep(
        REPORT_EVERY_MS - ((performance.now() - started + (number * REPORT_EVERY_MS) / HOSTS) % REPORT_EVERY_MS),
      );
      await host.report({ bootId: "bench", sequence, ...game.report((performance.now() - started) / 1000) });
    }
  });
  try {
    const one = await measureAt(page, `/desk?view=map&host=${hosts[0]!.id}`, 1);
    for (const [name, frames] of await measureAt(page, "/desk?view=map", HOSTS))
      frameFigures(`Map of ${HOSTS} game servers, ${name}`, frames, "showing one of them", one.get(name)!);
  } finally {
    isReporting = false;
    await Promise.all(reporting);
  }
}

async function measureAt(page: Page, address: string, maps: number): Promise<Map<string, Frames>> {
  await open(page, address);
  await page.waitForFunction(
    ([map, maps, least]) =>
      document.querySelectorAll("figure").length === maps &&
      (document.querySelector(map)?.querySelectorAll("button").length ?? 0) >= least,
    [MAP, maps, PLAYERS * 0.9] as const,
  );
  await sleep(2000);
  const frames = new Map<string, Frames>();
  for (const [name, act] of Object.entries(ACTIONS)) {
    frames.set(name, await framesDuring(page, () => act(page)));
    // A map that stands still must not pass for a smooth one.
    const { draws } = frames.get(name)!;
    if (draws < LEAST_DRAWS) throw new Error(`While ${name}, maps were drawn only ${draws} times.`);
  }
  return frames;
}
