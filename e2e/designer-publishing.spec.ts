import { adaDriving } from "@/lib/diagnosis/testing";
import { recast, ScriptedHost } from "@/lib/server/testing/scripted-host";
import { expectAccessible } from "./support/accessibility";
import { addSedan, checks, field, offsetOn, openModel, openTab, paste, type, withoutWebGL } from "./support/designer";
import { act, button, confirm, dialog, pick, visit } from "./support/pages";
import { expect, test } from "./support/test";

test.use({ role: "designer" });
test.beforeEach(({ page }) => withoutWebGL(page));

const withExit = (layout, exitOffset) => ({ ...layout, offsets: { ...layout.offsets, exitOffset } });

test("without WebGL, offsets are typed, pasted, mirrored, mended and published", async ({ page, api }) => {
  const { id } = await addSedan(api, "Typed");
  await openModel(page, id);
  await expect(page.getByText("This browser has no WebGL")).toBeVisible();

  await type(page, "DriverSeatOffset X", "ten");
  await expect(page.getByText("Enter a number.")).toBeVisible();
  await paste(page, "1,5,2,5,3");
  await expect(page.getByText("A vector has three numbers")).toBeVisible();
  await paste(page, '"DriverSeatOffset": "3,15,-6.28760745E-07",');
  await button(page, "Mirror the driver").click();
  expect(await offsetOn(page, "PassengerSeatOffset")).toEqual([3, -15, 0]);

  await type(page, "ExitOffset Y", 200);
  await expect(checks(page)).toContainText(/7\d(\.\d)? in too far to get back in/);
  await checks(page).getByRole("listitem").filter({ hasText: "too far" }).getByRole("button").click();
  await expect(checks(page)).not.toContainText("too far");
  const exit = await offsetOn(page, "ExitOffset");

  await button(page, "Publish").click();
  await page.getByLabel("Note").fill("Further out.");
  await confirm(page, "Publish");
  await expect(page.getByText("Published revision 2 of Typed.")).toBeVisible();
  await expect(button(page, "Publish")).toBeDisabled();
  const { layout, published } = await api.models.get({ id });
  expect(published).toMatchObject({ author: "Dana Whitlock", note: "Further out." });
  expect(layout.offsets).toMatchObject({ driverSeatOffset: [3, 15, -6.28760745e-7], exitOffset: exit });
});

test("a draft that could not be saved is asked about on leaving, and outlasts its tab", async ({ page, api }) => {
  const { id, layout } = await addSedan(api, "Drafted");
  await openModel(page, id);
  await page.route("**/draft", (route) => route.abort());
  await type(page, "ExitOffset Y", 71);
  await expect(page.getByText("Draft not saved")).toBeVisible();
  const questions = [];
  page.on("dialog", (question) => questions.push(question.message()) && question.dismiss());
  await page.getByRole("link", { name: "Models" }).first().click();
  expect(questions).toEqual([expect.stringContaining("Your draft of Drafted is not saved")]);
  await page.close();

  const otherTab = await page.context().newPage();
  await withoutWebGL(otherTab);
  await openModel(otherTab, id);
  await expect(field(otherTab, "ExitOffset Y")).toHaveValue("71");
  await expect(otherTab.getByText("Draft saved")).toBeVisible();
  await act(otherTab, "Drafted", "Discard my draft");
  await expect(field(otherTab, "ExitOffset Y")).toHaveValue(`${layout.offsets.exitOffset[1]}`);
});

test("a failing layout is published only once acknowledged, and can be compared and taken back", async ({
  page,
  api,
}) => {
  const { id, layout } = await addSedan(api, "Failing");
  await openModel(page, id);
  await type(page, "ExitOffset Y", 30);
  await button(page, "Publish").click();
  await expect(page.getByRole("dialog")).toContainText("into the vehicle's body");
  await expect(button(dialog(page), "Publish")).toBeDisabled();
  await expectAccessible(page);
  await page.getByRole("checkbox", { name: "I know that it fails" }).check();
  await confirm(page, "Publish");

  await page.goto("/models?status=fail");
  const card = page.getByRole("listitem").filter({ hasText: "Failing" });
  await expect(card).toContainText("Fails");
  await expect.poll(() => card.locator("img").evaluate((image) => image.naturalWidth)).toBeGreaterThan(0);
  await card.getByRole("link").click();
  await openTab(page, "History");
  await button(page, "Compare revision 1").click();
  await expect(page.getByRole("row", { name: "Exit" })).toContainText(`${layout.offsets.exitOffset[1] - 30} in away`);
  await button(page, "Restore revision 1").click();
  await confirm(page, "Restore");
  await expect(page.getByText("Restored revision 1 of Failing as revision 3.")).toBeVisible();
  expect(await api.models.get({ id })).toMatchObject({ layout, published: { number: 3 } });
  await openTab(page, "Place");
  expect(await offsetOn(page, "ExitOffset")).toEqual(layout.offsets.exitOffset);
});

test("another's revision is followed by an untouched page, and is a conflict for a draft", async ({ page, api }) => {
  const { id, layout } = await addSedan(api, "Contested");
  await openModel(page, id);
  await api.models.publish({ id, baseRevision: 1, layout: withExit(layout, [0, 70, 0]) });
  await expect(field(page, "ExitOffset Y")).toHaveValue("70");
  await expect(button(page, "Undo")).toBeDisabled();

  await type(page, "DriverSeatOffset X", 2);
  await type(page, "ExitOffset Y", 80);
  await button(page, "Publish").click();
  const passengerSeatOffset = layout.offsets.passengerSeatOffset.with(0, 1);
  // The other publishes after this page has pressed the button, so no live update can have warned it.
  await page.route(
    "**/revisions",
    async (route) => {
      const offsets = { ...layout.offsets, passengerSeatOffset, exitOffset: [0, 75, 0] };
      await api.models.publish({ id, baseRevision: 2, layout: { ...layout, offsets } });
      await route.continue();
    },
    { times: 1 },
  );
  await button(dialog(page), "Publish").click();
  await expect(page.getByRole("dialog", { name: "Conflict" })).toContainText("Avery Quinn has published revision 3");
  expect((await api.models.get({ id })).layout.offsets.exitOffset).toEqual([0, 75, 0]);

  await expect(button(dialog(page), "Keep what I chose")).toBeDisabled();
  await expectAccessible(page);
  await page.getByRole("radiogroup", { name: "Exit to keep" }).getByLabel("Your draft").check();
  await button(dialog(page), "Keep what I chose").click();
  await confirm(page, "Publish");
  await expect(page.getByText("Published revision 4 of Contested.")).toBeVisible();
  expect((await api.models.get({ id })).layout.offsets).toEqual({
    driverSeatOffset: layout.offsets.driverSeatOffset.with(0, 2),
    passengerSeatOffset,
    exitOffset: [0, 80, 0],
  });
});

test("two tabs join their drafts, and ask about a point that both moved", async ({ page, api }) => {
  const { id } = await addSedan(api, "Doubled");
  const newer = await page.context().newPage();
  await withoutWebGL(newer);
  for (const tab of [page, newer]) await openModel(tab, id);
  await type(newer, "DriverSeatOffset X", 2);
  await expect(newer.getByText("Draft saved")).toBeVisible();
  await type(page, "ExitOffset Y", 80);
  await expect(field(page, "DriverSeatOffset X")).toHaveValue("2");
  await expect(page.getByText("Draft saved")).toBeVisible();

  await type(newer, "ExitOffset Y", 90);
  await expect(newer.getByText("Draft not saved")).toBeVisible();
  await button(newer, "Resolve").click();
  await confirm(newer, "Drop this tab's changes");
  await expect(field(newer, "ExitOffset Y")).toHaveValue("80");
  await expect(newer.getByText("Draft saved")).toBeVisible();
});

test("a publication shows each vehicle that it makes fail, and a restore that would do nothing says so", async ({
  page,
  api,
}) => {
  const { id, layout } = await addSedan(api, "Widened");
  const boxes = layout.appearance.body.boxes.map((box) => ({ ...box, size: box.size.with(1, box.size[1] + 30) }));
  const wider = { ...withExit(layout, [0, 85, 0]), appearance: { ...layout.appearance, body: { boxes } } };
  await api.models.publish({ id, baseRevision: 1, layout: wider });
  await api.models.publish({ id, baseRevision: 2, layout });
  async function addOverriding(plate: string) {
    await api.vehicles.create({ id: plate, plate, modelId: id });
    const exitOffset = layout.offsets.exitOffset.with(1, -layout.offsets.exitOffset[1]);
    await api.vehicles.setOverrides({
      id: plate,
      overrides: { driverSeatOffset: null, passengerSeatOffset: null, exitOffset },
    });
  }
  await addOverriding("WID 1");
  await openModel(page, id);
  await openTab(page, "History");
  await button(page, "Restore revision 1").click();
  await expect(dialog(page)).toContainText("Revision 1 is the same as revision 3");
  await expect(button(dialog(page), "Restore")).toBeDisabled();
  await confirm(page, "Cancel");

  await button(page, "Restore revision 2").click();
  const failing = page.getByRole("list", { name: "Failing vehicles" }).getByRole("listitem");
  await expect(failing).toContainText([/WID 1.*into the vehicle's body/]);
  await page.getByRole("checkbox", { name: "I know that it fails" }).check();
  await addOverriding("WID 2");
  await button(dialog(page), "Restore").click();
  await expect(failing).toHaveCount(2);
  await expect(button(dialog(page), "Restore")).toBeDisabled();
  await expectAccessible(page);
  await page.getByRole("checkbox", { name: "I know that they fail" }).check();
  await confirm(page, "Restore");
  expect((await api.models.get({ id })).published.number).toBe(4);
});

test("the arrows nudge after a click on a control, and work a control that was reached by Tab", async ({
  page,
  api,
}) => {
  const { id, layout } = await addSedan(api, "Keyed");
  const [x, y, z] = layout.offsets.driverSeatOffset;
  const [grid, place] = [page.getByLabel("Grid"), page.getByRole("tab", { name: "Place" })];
  await openModel(page, id);
  await place.click();
  await page.keyboard.press("ArrowRight");
  await expect(place).toHaveAttribute("aria-selected", "true");
  await grid.click();
  await page.keyboard.press("Enter");
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("2");
  await expect(grid).toHaveValue("0");
  expect(await offsetOn(page, "DriverSeatOffset")).toEqual([x - 1, y + 1, z].map((part) => expect.closeTo(part)));
  await expect(button(page, "PassengerSeatOffset")).toHaveAttribute("aria-pressed", "true");
  await paste(page, '"ExitOffset": "5,85,-25"');
  expect(await offsetOn(page, "ExitOffset")).toEqual([5, 85, -25]);

  await field(page, "ExitOffset X").fill("40");
  await page.keyboard.press("Escape");
  await page.keyboard.press("PageUp");
  expect(await offsetOn(page, "ExitOffset")).toEqual([5, 85, -24]);

  await button(page, "DriverSeatOffset").click();
  await page.keyboard.press("Shift+Tab");
  await page.keyboard.press("ArrowDown");
  await expect(grid).toHaveValue("0.5");
  await place.click();
  await page.keyboard.press("Tab");
  await page.keyboard.press("Shift+Tab");
  await page.keyboard.press("ArrowRight");
  await expect(page.getByRole("tab", { name: "Shape" })).toHaveAttribute("aria-selected", "true");
});

test("a vehicle overrides one offset, and goes back to its model's", async ({ page, api }) => {
  const { id, layout } = await addSedan(api, "Overridable");
  await api.vehicles.create({ id: "ovr-1", plate: "OVR 1", modelId: id });
  async function save(says: string) {
    await button(page, "Save overrides").click();
    await confirm(page, "Save");
    await expect(page.getByText(says)).toBeVisible();
    return (await api.vehicles.get({ id: "ovr-1" })).overrides;
  }

  await openModel(page, id, "?vehicle=ovr-1");
  await type(page, "ExitOffset Y", -70);
  await expect(page.getByText("Overridden", { exact: true })).toHaveCount(1);
  const questions = [];
  page.on("dialog", (question) => questions.push(question.message()) && question.dismiss());
  await page.getByRole("link", { name: "Open the vehicle" }).click();
  expect(questions).toEqual([expect.stringContaining("OVR 1 are not saved")]);
  expect(await save("Saved the overrides of OVR 1.")).toEqual({
    driverSeatOffset: null,
    passengerSeatOffset: null,
    exitOffset: layout.offsets.exitOffset.with(1, -70),
  });

  await page.getByRole("link", { name: "Overridable" }).click();
  await expect(field(page, "ExitOffset Y")).toHaveValue(`${layout.offsets.exitOffset[1]}`);
  await openTab(page, "In use");
  await page.getByRole("listitem").filter({ hasText: "Exit" }).getByRole("link", { name: "OVR 1" }).click();
  await button(page, "Use the model's ExitOffset").click();
  expect((await save("OVR 1 follows Overridable again.")).exitOffset).toBeNull();
});

test("an admin who changes a vehicle's model is shown the overrides that it ends", async ({ api, pageAs }) => {
  const [{ id }] = [await addSedan(api, "Former"), await addSedan(api, "Latter")];
  await api.vehicles.create({ id: "swap-1", plate: "SWAP 1", modelId: id });
  const overrides = { driverSeatOffset: null, passengerSeatOffset: null, exitOffset: [0, -60, 0] };
  await api.vehicles.setOverrides({ id: "swap-1", overrides });
  const page = await pageAs("admin");
  await visit(page, "/vehicles?search=swap");
  await act(page, "SWAP 1", "Edit");
  await expect(dialog(page)).toContainText("Former");
  await pick(page, "Model", "Latter");
  await expect(dialog(page)).toContainText("ends its override of ExitOffset (0,-60,0)");
  await page.getByLabel("Keep the overrides").check();
  await confirm(page, "Save");
  expect(await api.vehicles.get({ id: "swap-1" })).toMatchObject({ model: { name: "Latter" }, overrides });
});

test("unsaved overrides outlast the Back button, until they are discarded", async ({ page, api }) => {
  const { id, layout } = await addSedan(api, "Wandering");
  await api.vehicles.create({ id: "wan-1", plate: "WAN 1", modelId: id });
  const exit = field(page, "ExitOffset Y");
  async function leaveAndReturn() {
    await page.goBack();
    await page.getByRole("link", { name: "Adjust" }).click();
  }

  page.on("dialog", (question) => question.accept());
  await visit(page, "/vehicles/wan-1");
  await page.getByRole("link", { name: "Adjust" }).click();
  await type(page, "ExitOffset Y", -70);
  await leaveAndReturn();
  await expect(exit).toHaveValue("-70");
  await expect(page.getByText("Not saved")).toBeVisible();
  expect((await api.vehicles.get({ id: "wan-1" })).overrides.exitOffset).toBeNull();

  await button(page, "Discard").click();
  await leaveAndReturn();
  await expect(exit).toHaveValue(`${layout.offsets.exitOffset[1]}`);
  await expect(button(page, "Save overrides")).toBeDisabled();
});

test("the trials follow the exit, and each opens in the sandbox", async ({ page, api }) => {
  await openModel(page, (await addSedan(api, "Parked")).id);
  const verdictOf = (trial: string) => page.getByRole("button", { name: trial }).getByRole("img");
  await type(page, "ExitOffset Y", -60);
  await openTab(page, "Trials");
  await expect(verdictOf("Wall on the left")).toHaveAccessibleName("Passes");
  await expect(verdictOf("Wall on the right")).toHaveAccessibleName("Fails");
  await expectAccessible(page);
  await verdictOf("Wall on the right").click();
  await expect(page).toHaveURL(/sandbox/);
  await expect(page.getByRole("heading", { name: "Parked: wall on the right" })).toBeVisible();
});

test("support can look and not change", async ({ api, pageAs }) => {
  const page = await pageAs("support");
  await withoutWebGL(page);
  await openModel(page, (await addSedan(api, "Looked at")).id);
  await expect(field(page, "ExitOffset Y")).toBeDisabled();
  await expect(button(page, "Publish")).toBeHidden();
});

test("a designer learns that the game uses other offsets, and that the exit traps players", async ({
  page,
  api,
  demo,
}) => {
  const { id, layout } = await addSedan(api, "Drifting");
  await api.vehicles.create({ id: "dft-1", plate: "DFT 1", modelId: id });
  const host = await ScriptedHost.registerAt(demo.server.url, api);
  const { offsets } = withExit(layout, layout.offsets.exitOffset.with(2, 24));
  const pawn = { position: offsets.driverSeatOffset, parent: "car" };
  const report = adaDriving({ pawn, exitRefusal: { reason: "blocked" } }, { offsets });
  await expect(async () => {
    await host.hold(recast(report, "ada", "dft-1"));
    expect((await api.desk.counts({ modelId: id })).items).toHaveLength(1);
  }).toPass();

  await page.goto("/models?search=drifting");
  await expect(page.getByRole("list", { name: "Models" })).toContainText(/Differs in game.*1 trapped/);
  await openModel(page, id);
  await button(page, "Show").click();
  await expect(page.getByRole("region", { name: "On the game servers" })).toContainText("24.0 inches off");
  await expect(page.getByRole("region", { name: "Players in trouble" })).toContainText(/Exit blocked.*1 time/);
  await api.hosts.remove({ id: host.id });
});
