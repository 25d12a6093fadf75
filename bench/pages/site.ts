import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { Browser, Page } from "@playwright/test";
import type { Api } from "@/lib/api/contract";
import { figure, percentile } from "../support/targets";

/** A server with a fleet, and a page that is signed in to it. */
export interface Site {
  size: number;
  url: string;
  api: Api;
  page: Page;
}

/** An element that the selector finds has this text. */
export type Sign = [selector: string, text: string];

/** In milliseconds: the frames over 50, and the time from each frame to the next. */
export interface Frames {
  long: number[];
  gaps: number[];
  /** How often a canvas was drawn anew. */
  draws: number;
}

declare global {
  /** From probe.js. */
  var probe: {
    timeNextPress(signs: Sign[]): Promise<number>;
    watchFrames(): void;
    frames(): Frames;
  };
}

export async function openPage(browser: Browser, url: string, cookie: string): Promise<Page> {
  const context = await browser.newContext({ baseURL: url, viewport: { width: 1280, height: 800 } });
  await context.addCookies(
    cookie.split("; ").map((pair) => ({ name: pair.split("=")[0]!, value: pair.slice(pair.indexOf("=") + 1), url })),
  );
  await context.addInitScript({ path: path.join(import.meta.dirname, "probe.js") });
  return context.newPage();
}

/** Opens a page, and waits until its script has taken over and its first refresh is done. */
export async function open(page: Page, address: string): Promise<void> {
  await page.goto(address);
  await page.locator("next-route-announcer").waitFor({ state: "attached" });
  await sleep(1000);
}

/** Milliseconds from the input event until a frame with all the signs has been painted. */
export async function timePress(page: Page, press: () => Promise<void>, ...signs: Sign[]): Promise<number> {
  // In an object, or Playwright would wait for the time before pressing.
  const timer = await page.evaluateHandle((signs) => ({ time: probe.timeNextPress(signs) }), signs);
  await press();
  return timer.evaluate(({ time }) => time).finally(() => timer.dispose());
}

export async function framesDuring(page: Page, act: () => Promise<unknown>): Promise<Frames> {
  await page.evaluate(() => probe.watchFrames());
  await act();
  // For what the last action sets off.
  await sleep(300);
  return page.evaluate(() => probe.frames());
}

export function frameFigures(name: string, frames: Frames, baselineName: string, baseline: Frames): void {
  const detail = ({ long, gaps }: Frames): string =>
    `of ${gaps.length}; p95 ${percentile(gaps, 0.95).toFixed(0)} ms apart` +
    (long.length > 0 ? `; worst ${Math.max(...long).toFixed(0)} ms` : "");
  figure(`${name}: frames over 50 ms`, frames.long.length, `(${detail(frames)})`, { atMost: 0 });
  figure(`  ${baselineName}`, baseline.long.length, `(${detail(baseline)})`);
}

/** The middle of an element. The mouse goes straight there, since Playwright's own checks would add to the frames. */
export async function pointAt(page: Page, selector: string): Promise<{ x: number; y: number }> {
  const { x, y, width, height } = await page.evaluate((selector) => {
    const element = document.querySelector(selector);
    if (!element) throw new Error(`There is no ${selector}.`);
    return element.getBoundingClientRect().toJSON() as DOMRect;
  }, selector);
  const middle = { x: x + width / 2, y: y + height / 2 };
  await page.mouse.move(middle.x, middle.y);
  return middle;
}

export async function click({ mouse }: Page): Promise<void> {
  await mouse.down();
  await mouse.up();
}

/** Turns the wheel by so many notches, about as fast as a finger can. */
export async function wheel({ mouse }: Page, notches: number): Promise<void> {
  for (let notch = 0; notch < Math.abs(notches); notch++) {
    await mouse.wheel(0, 120 * Math.sign(notches));
    await sleep(16);
  }
}
