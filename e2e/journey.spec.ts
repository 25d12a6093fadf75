import type { Page } from "@playwright/test";
import { runScenario } from "@/lib/sandbox/run/run";
import type { Scenario } from "@/lib/sandbox/scenario/schema";
import { startServer, type Server } from "@/lib/server/testing/process";
import { add, distance } from "@/lib/space/vector";
import { sharedIsMissing } from "@/lib/testing/shared";
import { checks, offsetOn, sampleModel, type } from "./support/designer";
import { button, confirm, dialog, pick, rows, visit } from "./support/pages";
import { sandboxOn } from "./support/sandbox";
import { createFirstAdmin } from "./support/setup";
import { bareTest as test, expect } from "./support/test";

const OWNER = { id: "ada-okafor", name: "Ada Okafor" };
const FRIEND = { id: "bo-lindqvist", name: "Bo Lindqvist" };
const VEHICLE = { id: "muscle-1", plate: "MUSCLE-1" };
const MODEL = "Muscle car";
const OFFSETS = { DriverSeatOffset: [-6, 17, 2], PassengerSeatOffset: [-6, -17, 2], ExitOffset: [-4, 70, 0] } as const;

let server: Server | undefined;
test.afterEach(() => server?.stop());
test.skip(sharedIsMissing, "The samples are not beside the project.");

async function publishModel(page: Page) {
  await visit(page, `${server!.url}/models`);
  await button(page, "Add model").click();
  await page.getByLabel("Model files").setInputFiles(sampleModel("muscle-car-draco.glb"));
  await expect(dialog(page)).toContainText("triangles");
  await dialog(page).getByLabel("Name").fill(MODEL);
  await confirm(page, "Add model");
  await expect(checks(page)).toContainText("pass", { timeout: 60_000 });
  for (const [property, offset] of Object.entries(OFFSETS)) {
    for (const [axis, value] of offset.entries()) await type(page, `${property} ${"XYZ"[axis]}`, value);
  }
  await button(page, "Publish").click();
  await confirm(page, "Publish");
  await expect(page.getByText(`Published revision 1 of ${MODEL}.`)).toBeVisible();
}

async function addVehicleAndGrant(page: Page) {
  await visit(page, `${server!.url}/vehicles`);
  await button(page, "Add vehicle").click();
  await dialog(page).getByLabel("Plate").fill(VEHICLE.plate);
  await dialog(page).getByLabel("Game id").fill(VEHICLE.id);
  await pick(page, "Model", MODEL);
  await pick(page, "Owner", OWNER.name);
  await confirm(page, "Add vehicle");
  await expect(page.getByRole("heading", { name: VEHICLE.plate })).toBeVisible();

  await button(page, "Give access").first().click();
  await pick(page, "Give to", FRIEND.name);
  await dialog(page).getByRole("radio", { name: "Passenger" }).check();
  await confirm(page, "Give access");
}

async function rideTogether(page: Page) {
  const sandbox = sandboxOn(page);
  const seats = sandbox.seats(VEHICLE.plate);
  await page.getByRole("link", { name: "Open in sandbox" }).click();
  await sandbox.control(FRIEND.name);
  await sandbox.button("Driver seat").click();
  await expect(sandbox.decision).toContainText(`it needs Drive access, and ${FRIEND.name} has only a Passenger grant`);
  await sandbox.button("Passenger seat").click();
  await expect(seats).toContainText(`Driver: EmptyPassenger: ${FRIEND.name}`);

  await sandbox.control(OWNER.name);
  await page.keyboard.press("e");
  await expect(seats).toContainText(`Driver: ${OWNER.name}Passenger: ${FRIEND.name}`);
  await sandbox.hold("w", 1.5);
  await sandbox.letPass(1.5);
  const driven = await sandbox.recording();

  await page.keyboard.press("f");
  await expect(seats).toContainText(`Driver: EmptyPassenger: ${FRIEND.name}`);
  // There is one exit point, and the owner is standing on it.
  await sandbox.hold("a", 0.6);
  await sandbox.control(FRIEND.name);
  await page.keyboard.press("f");
  await expect(seats).toContainText("Driver: EmptyPassenger: Empty");
  return { driven, left: await sandbox.recording() };
}

/** How far someone is from an offset of the vehicle, which has gone straight ahead and so has not turned. */
function missOf(scenario: Scenario, who: string, place: "position" | "exitedAt", property: keyof typeof OFFSETS) {
  const { characters, vehicles } = runScenario(scenario);
  return distance(characters[who][place]!, add(vehicles[VEHICLE.id]!.position, OFFSETS[property]));
}

test("from an empty folder: place the seats, grant access, get in, drive, get out, restart", async ({
  page,
  folder,
}) => {
  test.setTimeout(600_000);
  server = await startServer({ MOTORPOOL_DATA: folder });
  await test.step("create the first admin", () => createFirstAdmin(page, server, { demo: true }));
  await test.step("upload a model, place its offsets and publish", () => publishModel(page));
  const modelPage = page.url();
  await test.step("add a vehicle and grant Passenger", () => addVehicleAndGrant(page));

  const { driven, left } = await test.step("get in, drive and get out", () => rideTogether(page));
  expect(runScenario(driven).vehicles[VEHICLE.id]!.position[0]).toBeGreaterThan(200);
  expect(missOf(driven, OWNER.id, "position", "DriverSeatOffset")).toBeLessThan(0.01);
  expect(missOf(driven, FRIEND.id, "position", "PassengerSeatOffset")).toBeLessThan(0.01);
  for (const { id } of [OWNER, FRIEND]) expect(missOf(left, id, "exitedAt", "ExitOffset")).toBeLessThan(0.01);

  await test.step("restart with someone seated: all but occupancy is still there", async () => {
    const sandbox = sandboxOn(page);
    await page.keyboard.press("q");
    await expect(sandbox.seats(VEHICLE.plate)).toContainText(`Passenger: ${FRIEND.name}`);
    const { url } = server!;
    await sandbox.button("Pause").click();
    await server!.stop();
    server = await startServer({ MOTORPOOL_DATA: folder }, ["--port", new URL(url).port]);

    await page.reload();
    await expect(sandbox.seats(VEHICLE.plate)).toContainText("Driver: EmptyPassenger: Empty");
    await visit(page, `${url}/vehicles/${VEHICLE.id}`);
    await expect(rows(page, "Who can use it")).toHaveText([
      new RegExp(`${OWNER.name}.*Owner`),
      new RegExp(`${FRIEND.name}.*Passenger`),
    ]);
    await visit(page, modelPage);
    for (const [property, offset] of Object.entries(OFFSETS)) expect(await offsetOn(page, property)).toEqual(offset);
  });
});
