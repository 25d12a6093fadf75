import type { Locator } from "@playwright/test";
import { adaAsGhost, adaDriving, OFFSETS } from "@/lib/diagnosis/testing";
import { recast, ScriptedHost } from "@/lib/server/testing/scripted-host";
import { add } from "@/lib/space/vector";
import { addSedan, openModel } from "./support/designer";
import { visit } from "./support/pages";
import { expect, test } from "./support/test";

test.use({ viewport: { width: 390, height: 800 } });

const elementsIn = (within: Locator) => () =>
  within
    .locator("[data-label]:visible")
    .evaluateAll((all) => all.map((label) => ({ text: label.textContent, ...label.getBoundingClientRect().toJSON() })));

/** Keeps in `canvas.written` what was written since a canvas was last cleared. */
function recordWriting() {
  const { reset, fillText } = CanvasRenderingContext2D.prototype;
  Object.assign(CanvasRenderingContext2D.prototype, {
    reset() {
      this.canvas.written = [];
      reset.call(this);
    },
    fillText(text, x, y) {
      const size = this.measureText(text);
      const [left, right] = [x - size.actualBoundingBoxLeft, x + size.actualBoundingBoxRight];
      const [top, bottom] = [y - size.actualBoundingBoxAscent, y + size.actualBoundingBoxDescent];
      this.canvas.written.push({ text, left, right, top, bottom });
      fillText.call(this, text, x, y);
    },
  });
}

/** Waits until at least so many labels are in view, with none on top of another. */
async function expectApart(readLabels, least: number) {
  await expect(async () => {
    const labels = await readLabels();
    const meet = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
    const pairs = labels.flatMap((a, index) =>
      labels.slice(index + 1).flatMap((b) => (meet(a, b) ? [[a.text, b.text]] : [])),
    );
    expect(pairs).toEqual([]);
    expect(labels.length).toBeGreaterThanOrEqual(least);
  }).toPass({ timeout: 40_000 });
}

test("from the side, where one seat hides the other, the designer names all three figures", async ({ page, api }) => {
  await openModel(page, (await addSedan(api, "Labelled")).id);
  await page.getByRole("radio", { name: "Side" }).check();
  await expectApart(elementsIn(page.getByRole("group", { name: "Viewport" })), 3);
});

test("the sandbox's names and its timeline's times can be read on a phone", async ({ page }) => {
  await page.goto("/sandbox?example=as-shipped-ghost&at=2");
  await expectApart(elementsIn(page.getByRole("region", { name: "Viewport" })), 2);
  await expectApart(elementsIn(page.getByRole("tabpanel", { name: "Timeline" })), 2);
});

test("a crowded map keeps the name of whoever is in trouble", async ({ page, api, demo }) => {
  const host = await ScriptedHost.registerAt(demo.server.url, api);
  const rides = Array.from({ length: 30 }, (_, n) => {
    const position = [(n % 6) * 200, Math.floor(n / 6) * 100, 0];
    const pawn = { position: add(position, OFFSETS.driverSeatOffset), parent: "car" };
    const { vehicles, characters } = recast(
      n === 12 ? adaAsGhost() : adaDriving({ pawn }),
      `player-${n}`,
      `vehicle-${n}`,
    );
    return { vehicle: { ...vehicles[0], position }, characters };
  });
  const report = { vehicles: rides.map((ride) => ride.vehicle), characters: rides.flatMap((ride) => ride.characters) };
  await host.hold(report);
  await page.addInitScript(recordWriting);
  await visit(page, `/desk?host=${host.id}&view=map`);
  const map = page.getByRole("group", { name: `Map of ${host.name}` });
  await page.locator("figure").scrollIntoViewIfNeeded();
  const written = () => map.evaluate((canvas) => canvas.written);
  await expectApart(written, 5);
  expect(await written()).toContainEqual(expect.objectContaining({ text: "player-12" }));
  await api.hosts.remove({ id: host.id });
});
