import { connect } from "@/lib/api/connect";
import { adaDriving } from "@/lib/diagnosis/testing";
import { recast, ScriptedHost } from "@/lib/server/testing/scripted-host";
import { expectAccessible } from "./support/accessibility";
import { addSedan, checks, field, offsetOn, openModel, openTab, paste, type, withoutWebGL } from "./support/designer";
import { act, button, confirm, dialog, visit } from "./support/pages";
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

test("a draft survives a reload, even one that comes before it could be saved", async ({ page, api }) => {
  const { id, layout } = await addSedan(api, "Drafted");
  await openModel(page, id);
  await page.route("**/draft", (route) => route.abort());
  await type(page, "ExitOffset Y", 71);
  await expect(page.getByText("Draft not saved")).toBeVisible();
  await page.unroute("**/draft");
  page.on("dialog", (prompt) => prompt.accept());
  await page.reload();
  await expect(field(page, "ExitOffset Y")).toHaveValue("71");
  await expect(page.getByText("Draft saved")).toBeVisible();

  const otherTab = await page.context().newPage();
  await withoutWebGL(otherTab);
  await openModel(otherTab, id);
  await expect(field(otherTab, "ExitOffset Y")).toHaveValue("71");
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
  await expect(page.getByText("Restored revision 1 of Failing.")).toBeVisible();
  expect(await api.models.get({ id })).toMatchObject({ layout, published: { number: 3 } });
  await openTab(page, "Place");
  expect(await offsetOn(page, "ExitOffset")).toEqual(layout.offsets.exitOffset);
});

test("another's revision is followed by an untouched page, and is a conflict for a draft", async ({ page, api }) => {
  const { id, layout } = await addSedan(api, "Contested");
  await openModel(page, id);
  await api.models.publish({ id, baseRevision: 1, layout: withExit(layout, [0, 70, 0]) });
  await expect(field(page, "ExitOffset Y")).toHaveValue("70");

  await type(page, "ExitOffset Y", 80);
  await button(page, "Publish").click();
  // The other publishes after this page has pressed the button, so no live update can have warned it.
  await page.route(
    "**/revisions",
    async (route) => {
      await api.models.publish({ id, baseRevision: 2, layout: withExit(layout, [0, 75, 0]) });
      await route.continue();
    },
    { times: 1 },
  );
  await button(dialog(page), "Publish").click();
  await expect(page.getByRole("dialog", { name: "Conflict" })).toContainText("Avery Quinn has published revision 3");
  expect((await api.models.get({ id })).layout.offsets.exitOffset).toEqual([0, 75, 0]);

  await button(dialog(page), "Go on with my draft").click();
  await confirm(page, "Publish");
  await expect(page.getByText("Published revision 4 of Contested.")).toBeVisible();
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

test("unsaved overrides outlast the Back button, until they are discarded", async ({ page, api }) => {
  const { id, layout } = await addSedan(api, "Wandering");
  await api.vehicles.create({ id: "wan-1", plate: "WAN 1", modelId: id });
  const exit = field(page, "ExitOffset Y");
  async function leaveAndReturn() {
    await page.goBack();
    await page.getByRole("link", { name: "Adjust" }).click();
  }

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
  const host = await ScriptedHost.register(api, (key) =>
    connect({ origin: demo.server.url, headers: { authorization: `Bearer ${key}` } }),
  );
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
