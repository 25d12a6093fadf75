import { readdirSync } from "node:fs";
import path from "node:path";
import type { Page } from "@playwright/test";
import type { Api } from "@/lib/api/contract";
import { expectAccessible } from "./support/accessibility";
import { visit } from "./support/pages";
import { expect, test } from "./support/test";

const SCRIPT_BUDGET_BYTES = 250_000;
const PHONE = { width: 375, height: 740 };
const WITH_VIEWPORT = ["/models/[id]", "/sandbox?vehicle=taxi-12"];

/** Read from the folder, so that a new page is held to all of this without being listed. */
const ROUTES = readdirSync("app", { recursive: true, encoding: "utf8" })
  .filter((file) => path.basename(file) === "page.tsx")
  .map((file) => file.split(path.sep).slice(0, -1))
  .map((folders) => `/${folders.filter((folder) => !folder.startsWith("(")).join("/")}`)
  // It needs a recording, so replay.spec.ts looks at it.
  .filter((route) => route !== "/replays/[id]");

const VIEWS = [
  "/sandbox?vehicle=taxi-12",
  "/explain?character=ada-okafor&vehicle=taxi-14",
  "/vehicles/[id]?tab=grants",
  "/characters/[id]?tab=support",
];

async function addressOf(route: string, api: Api) {
  if (!route.includes("[id]")) return route;
  const kind = route.split("/")[1] as "vehicles" | "characters" | "groups" | "models";
  return route.replace("[id]", encodeURIComponent((await api[kind].list({})).items[0].id));
}

function watch(page: Page, origin: string) {
  const faults: string[] = [];
  const scripts: Promise<{ compressed: number; text: string }>[] = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  page.on("request", (request) => {
    const url = new URL(request.url());
    if (url.protocol !== "data:" && url.origin !== origin) faults.push(`A request left for ${url}`);
  });
  page.on("response", (response) => {
    if (response.request().resourceType() !== "script") return;
    scripts.push(
      Promise.all([response.request().sizes(), response.text()]).then(
        ([sizes, text]) => ({ compressed: sizes.responseBodySize, text }),
        () => ({ compressed: Infinity, text: "" }),
      ),
    );
  });
  return { faults, scripts };
}

/** Whatever is wider than the screen. Tables and rows of tabs may scroll sideways, and text may be cut short. */
function overflowing() {
  return (
    [...document.querySelectorAll("html, main, main *")]
      .filter((box) => box.scrollWidth > box.clientWidth + 1 && box.clientWidth > innerWidth * 0.9)
      // An icon button may lean into its section's padding, where nothing is clipped.
      .filter(
        (box) =>
          getComputedStyle(box).overflowX !== "visible" ||
          box.getBoundingClientRect().left + box.scrollWidth > innerWidth,
      )
      .filter((box) => !box.matches(":has(> table), table *, [role=tablist], .truncate"))
      .map((box) => `${box.localName} ${box.className}`)
  );
}

for (const route of [...ROUTES, ...VIEWS]) {
  test(`${route} is light, accessible in both themes, and keeps to its own origin`, async ({ page, api, baseURL }) => {
    const hasViewport = WITH_VIEWPORT.includes(route);
    const { faults, scripts } = watch(page, baseURL!);
    // Someone who is signed in is sent on from the sign-in page.
    if (["/sign-in", "/setup", "/invite"].includes(route)) await page.context().clearCookies();

    const response = await visit(page, await addressOf(route, api));
    expect(response.status()).toBe(200);
    expect(response.headers()["content-security-policy"]).toMatch(/default-src 'self'; script-src 'self' 'nonce-/);
    await expect(page.getByRole("heading", { level: 1 })).toBeVisible();
    await expect(page.getByRole("status").filter({ hasText: /^Loading/ })).toHaveCount(0);
    if (hasViewport) await expect(page.locator("canvas").first()).toBeVisible();
    await expectAccessible(page);

    await page.emulateMedia({ colorScheme: "dark" });
    await expect(page.locator("html")).toHaveClass("dark");
    if (!hasViewport) await page.setViewportSize(PHONE);
    await expectAccessible(page);
    expect(await page.evaluate(overflowing)).toEqual([]);
    expect(faults).toEqual([]);

    const loaded = await Promise.all(scripts);
    expect(loaded.some(({ text }) => text.includes("THREE.WebGLRenderer"))).toBe(hasViewport);
    if (hasViewport) return;
    expect(loaded.reduce((sum, { compressed }) => sum + compressed, 0)).toBeLessThanOrEqual(SCRIPT_BUDGET_BYTES);
    expect((await response.text()).includes("Loading<!-- -->…"), "the first paint lacks its data").toBe(false);
  });
}
