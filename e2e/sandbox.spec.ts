import type { Page } from "@playwright/test";
import type { Api } from "@/lib/api/contract";
import { EXAMPLES } from "@/lib/sandbox/examples";
import { randomScenario } from "@/lib/sandbox/fuzz/random-scenario";
import { Random } from "@/lib/sandbox/engine/random";
import { checkScenario } from "@/lib/sandbox/scenario/read-scenario";
import { runScenario } from "@/lib/sandbox/run/run";
import { traceCsv } from "@/lib/sandbox/run/trace-csv";
import { expectAccessible } from "./support/accessibility";
import { withoutWebGL } from "./support/designer";
import { addCharacter, addVehicle } from "./support/fleet";
import { visit } from "./support/pages";
import { sandboxOn } from "./support/sandbox";
import { expect, test } from "./support/test";

test.use({ role: "support" });
test.beforeEach(({ page }) => withoutWebGL(page));

function openFile(page: Page, content: object) {
  const buffer = Buffer.from(JSON.stringify(content));
  return page.getByLabel("Scenario file").setInputFiles({ name: "report.json", mimeType: "application/json", buffer });
}

function readFleet(api: Api) {
  const all = { limit: 500 };
  return Promise.all([api.vehicles.list(all), api.characters.list(all), api.grants.list(all), api.audit.list(all)]);
}

test("a classic fault plays, is explained, and carries on differently from an earlier moment", async ({ page }) => {
  const sandbox = sandboxOn(page);
  await visit(page, "/sandbox");
  await page.getByRole("link", { name: /^Blocked exit/ }).click();
  await expect(sandbox.clock).toHaveText("4.00 s");
  await expect(sandbox.decision).toContainText("ada cannot get out of car: the obstacle “wall” leaves no room");
  await expect(sandbox.findings).toContainText("exit-blocked");
  await expect(page.getByRole("group", { name: "Lane of ada" })).toHaveText("EnteringVehicleControlled");
  await expectAccessible(page);

  await sandbox.windTo(1);
  await expect(sandbox.seats("car")).toContainText("Driver: ada");
  await sandbox.button("Step back").click();
  await expect(sandbox.character("ada")).toContainText(/Entering.*Input to nobody/);
  await page.keyboard.press(".");
  await expect(sandbox.character("ada")).toContainText(/VehicleControlled.*Input to vehicle/);

  await sandbox.button("Get out").click();
  await expect(sandbox.character("ada")).toContainText("PlayerControlled");
  expect((await sandbox.recording()).steps.map((step) => step.do)).toEqual(["enter", "exit"]);
});

test("the diagram is lit for the character, and an arrow shows its five fields", async ({ page }) => {
  const sandbox = sandboxOn(page);
  await page.goto("/sandbox?example=as-shipped-ghost&at=0.5");
  await sandbox.show("States");
  const lit = page.getByRole("group", { name: "State diagram" }).locator("[aria-current=true]");
  await expect(lit).toHaveText("Entering");
  await sandbox.control("bo");
  await expect(lit).toHaveText("PlayerControlled");

  await sandbox.button("exit commit").press("Enter");
  const fields = page.getByRole("tabpanel", { name: "Arrow" });
  await expect(fields.getByRole("term")).toHaveText([
    "Event",
    "Conditions",
    "Authority",
    "Movement rule",
    "Failure route",
  ]);
  await expect(fields).toContainText("back to VehicleControlled at once");
  await expectAccessible(page);

  await sandbox.show("Decision table");
  await expect(page.getByRole("table", { name: "Decision table" }).getByRole("row")).toHaveCount(1 + 7);
  await sandbox.show("Invariants");
  const invariant = page.getByRole("listitem", { name: "seat-matches-pawn" });
  await expect(invariant).toContainText("Holds");
  await sandbox.windTo(EXAMPLES["as-shipped-ghost"].until);
  await expect(invariant).toContainText("Broke at");
});

test("as shipped and hardened play side by side, with where they part and why", async ({ page }) => {
  const sandbox = sandboxOn(page);
  await page.goto("/sandbox?example=exit-blocked&at=0");
  await sandbox.button("Compare").click();
  await expect(page.getByRole("region", { name: "Where they part" })).toContainText(/2\.00 s.*skipsExitCheck/);
  await expect(sandbox.clock).toHaveText("2.00 s");
  await expect(page.getByRole("region", { name: "As shipped" })).toContainText("exit-is-valid broke");
  await expect(page.getByRole("region", { name: "Hardened" })).toContainText("ada cannot get out of car");
  await expectAccessible(page);

  await sandbox.button("Compare").click();
  await sandbox.show("Rules");
  await page.getByRole("switch", { name: "skipsExitCheck" }).click();
  await expect(page.getByRole("region", { name: "Viewport" })).toContainText("exit-is-valid broke");
  await expectAccessible(page);
});

test("the browser gives the same trace as Node, also after scrubbing back", async ({ page }) => {
  const sandbox = sandboxOn(page);
  const random = randomScenario(Random.seeded(7), "as-shipped");
  const bots = Object.keys(random.characters).map((who, seed) => ({
    at: 5,
    do: "startBot",
    who,
    seed,
    faultsPerHour: 60,
  }));
  const file = { ...random, steps: [...random.steps, ...bots], until: 300 };
  await visit(page, "/sandbox");
  await openFile(page, file);
  await sandbox.show("Trace");
  for (const moment of [200, 20, 300]) await sandbox.windTo(moment);

  const { trace } = runScenario(checkScenario(file));
  expect(trace.length).toBeGreaterThan(20);
  expect(await sandbox.download("Export CSV")).toBe(traceCsv(trace));
  await expectAccessible(page);
});

test("the documented keys work whatever was clicked last, and a refused number adds no bots", async ({ page }) => {
  const sandbox = sandboxOn(page);
  await page.goto("/sandbox?example=drive-covers-passenger&at=0");
  await expect(page.getByRole("group", { name: "Controls" })).toContainText("bo");
  await sandbox.windTo(1.5);
  await sandbox.button("Get out").click();
  await expect(sandbox.decision).toContainText("bo cannot get out of car");
  await page.keyboard.press("Space");
  await expect(sandbox.button("Play")).toBeVisible();

  await sandbox.show("World");
  const grant = page.getByLabel("bo’s grant");
  await grant.selectOption("Use");
  await grant.focus();
  await sandbox.hold("d", 0.2);
  await expect(grant).toHaveValue("Use");

  await sandbox.choose("Add", "Bots…");
  const bots = page.getByRole("spinbutton", { name: "Bots" });
  await bots.fill("2000");
  await bots.press("Enter");
  await sandbox.button("Add bots").click();
  await expect(page.getByRole("dialog")).toContainText("Enter 1000 or less.");
  await bots.fill("1");
  await sandbox.button("Add bots").click();
  const steps = (await sandbox.recording()).steps.map((step) => step.do);
  expect(steps.filter((name) => name !== "move")).toEqual([
    "enter",
    "exit",
    "grant",
    "addVehicle",
    "addCharacter",
    "transfer",
  ]);
});

test("a recording is not dropped without a question, and its link keeps the character and Compare", async ({
  page,
}) => {
  const sandbox = sandboxOn(page);
  const questions: string[] = [];
  page.on("dialog", (dialog) => {
    questions.push(dialog.message());
    void dialog.dismiss();
  });
  await page.goto("/sandbox?example=as-shipped-ghost&at=99");
  await expect(sandbox.decision).toContainText("held by the ghost of ada");
  await sandbox.choose("Faults", "Rescue");
  await expect(sandbox.decision).toContainText("Staff free the driver seat of car");

  await page.getByRole("main").getByRole("link", { name: "Sandbox" }).click();
  await page.getByRole("link", { name: /^Blocked exit/ }).click();
  await sandbox.button("Carry on").click();
  await sandbox.button("Compare").click();
  expect(questions).toEqual(["Your recording is neither downloaded nor shared. Leave anyway?"]);

  await expect(page.getByRole("region", { name: "Where they part" })).toContainText("keepsSeatOnDisconnect");
  await sandbox.control("bo");
  await sandbox.windTo(0.5);
  await sandbox.button("Share").click();
  await sandbox.button("Save and get a link").click();
  await page.goto(await page.getByRole("dialog").getByText("at=0.5").innerText());
  await expect(page.getByRole("region", { name: "Where they part" })).toContainText("keepsSeatOnDisconnect");
  await expect(page.getByRole("region", { name: "Hardened" }).getByRole("group", { name: "Controls" })).toContainText(
    "bo",
  );
  await expect(sandbox.clock).toHaveText("0.50 s");
  expect(questions).toHaveLength(1);
});

test("a malformed file is refused with the path of the bad field", async ({ page }) => {
  await visit(page, "/sandbox");
  await openFile(page, { ...EXAMPLES["exit-blocked"], steps: [{ at: 0, do: "exit", who: "adda" }] });
  await expect(page.getByRole("main").getByRole("alert")).toContainText('steps[0].who names the character "adda"');
});

test("nothing done in the sandbox changes the fleet", async ({ page, api }) => {
  const sandbox = sandboxOn(page);
  const before = await readFleet(api);
  const writes: string[] = [];
  page.on("request", (request) => request.method() !== "GET" && writes.push(request.url()));

  await visit(page, "/sandbox");
  await page.getByRole("combobox", { name: "Add a vehicle" }).click();
  await page.getByRole("option", { name: /AMB-01/ }).click();
  await sandbox.button("Open in the sandbox").click();
  await sandbox.button("Driver seat").click();
  await expect(sandbox.seats("AMB-01")).toContainText("Driver: Imani Njoroge");
  await sandbox.choose("Faults", "Put a wall on the exit point");
  await sandbox.button("Get out").click();
  await expect(sandbox.findings).toContainText("exit-blocked");
  await sandbox.choose("Faults", "Take it from its owner");
  await expect(sandbox.findings).toContainText("access-lapsed");
  await sandbox.choose("Faults", "Suspend");
  await expect(sandbox.character("Imani Njoroge")).toContainText("Unavailable");
  await sandbox.button("Rescue").click();
  await expect(sandbox.findings).toContainText("Nobody is stuck");
  await sandbox.show("World");
  await page.getByLabel("Imani Njoroge’s grant").selectOption("Use");
  await sandbox.choose("Faults", "Flip");
  await sandbox.choose("Faults", "Destroy");
  await sandbox.choose("Add", "Bots…");
  await sandbox.button("Add bots").click();
  await page.getByLabel("Speed").selectOption("10×");
  await expect(
    page
      .getByRole("group", { name: /^Lane of Bot/ })
      .getByText("VehicleControlled")
      .first(),
  ).toBeAttached();

  expect(runScenario(await sandbox.recording()).vehicles["amb-01"]).toBeNull();
  expect(writes).toEqual([]);
  expect(await readFleet(api)).toEqual(before);
});

test("a link opens at its moment for other staff, as it was before the fleet changed", async ({
  page,
  api,
  pageAs,
}) => {
  const owner = await addCharacter(api, "Orla Keane");
  const vehicle = await addVehicle(api, "LINK-1", owner.id);
  const sandbox = sandboxOn(page);
  await page.goto(`/sandbox?vehicle=${vehicle.id}`);
  await sandbox.button("Driver seat").click();
  await expect(sandbox.seats("LINK-1")).toContainText("Driver: Orla Keane");
  await sandbox.button("Share").click();
  await page.getByLabel("Note").fill("Watch her get in.");
  await sandbox.button("Save and get a link").click();
  await page.getByLabel("Opens at").fill("0.5");
  await page.keyboard.press("Enter");
  const link = await page.getByRole("dialog").getByText("at=0.5").innerText();
  const played = runScenario((await api.scenarios.get({ id: new URL(link).searchParams.get("saved")! })).scenario);

  await api.vehicles.transfer({ id: vehicle.id, ownerId: null, expectedOwnerId: owner.id });
  await api.vehicles.setOverrides({
    id: vehicle.id,
    overrides: { driverSeatOffset: [0, 0, 5], passengerSeatOffset: null, exitOffset: null },
  });
  const other = await pageAs("designer");
  await withoutWebGL(other);
  await other.goto(link);
  const theirs = sandboxOn(other);
  await expect(theirs.clock).toHaveText("0.50 s");
  await expect(theirs.character("Orla Keane")).toContainText("Entering");
  await expect(other.getByRole("list", { name: "Notes" })).toHaveText("Sam Iversen: Watch her get in.");
  const recording = await theirs.recording();
  expect(recording.vehicles[vehicle.id]).toMatchObject({ owner: owner.id, ...vehicle.offsets });
  expect(runScenario(recording)).toEqual(played);
});
