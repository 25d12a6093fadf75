import { expectAccessible } from "./support/accessibility";
import { addSedan, field, openModel, type, withoutWebGL } from "./support/designer";
import { addCharacter, addVehicle } from "./support/fleet";
import { act, button, confirm, dialog, pick, toast, visit } from "./support/pages";
import { expect, test } from "./support/test";

const anyway = (page) => page.getByLabel("Save my change anyway");

test("a save keeps a colleague's change to another field, and asks before it replaces one", async ({ page, api }) => {
  const { id } = await addVehicle(api, "PAIR-1");
  const van = await api.models.create({ name: "Shared van" });
  await visit(page, `/vehicles/${id}`);
  await act(page, "PAIR-1", "Edit");
  await pick(page, "Model", van.name);
  await api.vehicles.update({ id, plate: "PAIR-2" });
  await confirm(page, "Save");
  expect(await api.vehicles.get({ id })).toMatchObject({ plate: "PAIR-2", model: { id: van.id } });

  await act(page, "PAIR-2", "Edit");
  await page.getByLabel("Plate").fill("MINE-1");
  await api.vehicles.update({ id, plate: "THEIRS-1" });
  await button(dialog(page), "Save").dblclick({ delay: 100 });
  await expect(dialog(page).getByRole("alert")).toContainText("Avery Quinn changed the plate to THEIRS-1");
  await expectAccessible(page);
  expect((await api.vehicles.get({ id })).plate).toBe("THEIRS-1");
  await anyway(page).check();
  await confirm(page, "Save");
  expect((await api.vehicles.get({ id })).plate).toBe("MINE-1");
});

test("going on after a conflict does not bring back a revoked role", async ({ page, api }) => {
  const { id } = await api.staff.invite({ name: "Rae Revoked", email: "rae@example.org", roles: ["admin", "support"] });
  await visit(page, "/staff");
  await act(page, "Rae Revoked", "Edit name, email and roles");
  await page.getByLabel("Designer").check();
  await api.staff.update({ id, name: "Rae Renamed", roles: ["support"] });
  await button(dialog(page), "Save").click();
  await anyway(page).check();
  await expect(dialog(page).getByLabel("Admin")).not.toBeChecked();
  await expect(dialog(page).getByLabel("Name", { exact: true })).toHaveValue("Rae Renamed");
  await confirm(page, "Save");
  const { items } = await api.staff.list({ search: "rae@" });
  expect(items).toMatchObject([{ name: "Rae Renamed", roles: ["designer", "support"] }]);
});

test("a grant that was edited meanwhile can still be lowered, knowingly", async ({ page, api }) => {
  const [{ id: vehicleId }, { id: characterId }] = [
    await addVehicle(api, "LOWER-1"),
    await addCharacter(api, "Lo Wer"),
  ];
  const { id } = await api.grants.create({ vehicleId, characterId, level: "Drive" });
  await visit(page, `/grants?vehicle=${vehicleId}`);
  await page.getByRole("button", { name: /^Actions for.*Lo Wer/ }).click();
  await page.getByRole("menuitem", { name: "Edit" }).click();
  await expect(dialog(page)).toBeVisible();
  await api.grants.update({ id, level: "Passenger", reason: "Theirs" });
  await dialog(page).getByRole("radio", { name: "Use" }).check();
  await anyway(page).check();
  await confirm(page, "Save");
  expect((await api.grants.list({ vehicleId })).items).toMatchObject([{ level: "Use", reason: "Theirs" }]);
});

test("each of a vehicle's overrides is saved by itself", async ({ page, api }) => {
  await withoutWebGL(page);
  const { id: modelId, layout } = await addSedan(api, "Two hands");
  const { id } = await api.vehicles.create({ id: "hands-1", plate: "HANDS 1", modelId });
  const { driverSeatOffset, exitOffset } = layout.offsets;
  await openModel(page, modelId, `?vehicle=${id}`);
  await type(page, "ExitOffset Y", -70);
  const theirs = { driverSeatOffset: driverSeatOffset.with(0, 1), exitOffset: exitOffset.with(1, -80) };
  await api.vehicles.updateOverrides({ id, overrides: theirs });
  await expect(field(page, "DriverSeatOffset X")).toHaveValue("1");

  await button(page, "Save overrides").click();
  await button(dialog(page), "Save").click();
  await expect(dialog(page)).toContainText("Avery Quinn set ExitOffset");
  await anyway(page).check();
  await confirm(page, "Save");
  expect((await api.vehicles.get({ id })).overrides).toMatchObject({ ...theirs, exitOffset: exitOffset.with(1, -70) });
});

test("another try after a lost answer, and a double click, make one token each", async ({ page, api }) => {
  async function begin(name: string) {
    await button(page, "New token").click();
    await dialog(page).getByLabel("Name").fill(name);
  }
  await visit(page, "/account");
  await begin("Lost");
  await page.route("**/api/v1/tokens", (route) => route.fetch().then(() => route.abort()), { times: 1 });
  await button(page, "Make token").click();
  await expect(dialog(page).getByRole("alert")).toContainText("try again");
  await button(page, "Make token").click();
  await expect(dialog(page)).toContainText("mpt_");
  await confirm(page, "Done");

  await begin("Double");
  await button(page, "Make token").dblclick();
  await expect(dialog(page)).toContainText("mpt_");
  const names = (await api.tokens.list()).items.map(({ name }) => name);
  expect(names.filter((name) => /Lost|Double/.test(name))).toEqual(["Double", "Lost"]);
});

test("a save that fails after Esc is reported", async ({ page, api }) => {
  await addVehicle(api, "TAKEN-1");
  const { id } = await addVehicle(api, "ESC-1");
  await visit(page, `/vehicles/${id}`);
  await act(page, "ESC-1", "Edit");
  await page.getByLabel("Plate").fill("TAKEN-1");
  const held = new Promise((resolve) =>
    page.route(`**/vehicles/${id}`, (route) =>
      route.request().method() === "PATCH" ? resolve(route) : route.fallback(),
    ),
  );
  await button(dialog(page), "Save").click();
  const route = await held;
  await page.keyboard.press("Escape");
  await expect(page.getByRole("dialog")).toHaveCount(0);
  await route.continue();
  await expect(toast(page, "Edit ESC-1")).toContainText("has the plate TAKEN-1 already");
});

test("a half-typed note is not dropped by a tab, a link, the palette, Back or a reload", async ({ page, api }) => {
  await addCharacter(api, "Nell Noted");
  await visit(page, "/characters?search=Nell+Noted");
  await page.getByRole("link", { name: "Nell Noted" }).click();
  await page.getByRole("tab", { name: "Support" }).click();
  const note = page.getByLabel("Staff note");
  await note.pressSequentially("Half");

  const questions = [];
  page.on("dialog", (question) => questions.push(question.type()) && question.dismiss());
  const ways = [
    () => page.getByRole("tab", { name: "Grants" }).click(),
    () => page.getByRole("link", { name: "Groups" }).first().click(),
    async () => {
      await page.keyboard.press("Control+k");
      await page.getByRole("option", { name: "Vehicles" }).click();
    },
    () => page.evaluate(() => history.back()),
    () => page.evaluate(() => void setTimeout(() => location.reload())),
  ];
  for (const [index, leave] of ways.entries()) {
    await leave();
    await expect.poll(() => questions.length).toBe(index + 1);
    await expect(note).toHaveValue("Half");
  }

  await button(page, "Add note").click();
  await expect(note).toHaveValue("");
  await page.getByRole("tab", { name: "Grants" }).click();
  expect(questions).toEqual(["confirm", "confirm", "confirm", "confirm", "beforeunload"]);
});
