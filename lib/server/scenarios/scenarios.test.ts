import { expect, test } from "vitest";
import { runScenario } from "@/lib/sandbox/run/run";
import { ADA_GETS_IN, scenarioOf } from "@/lib/sandbox/testing";
import { testApp } from "@/lib/server/testing/app";

const { api, staff } = await testApp();
const [designer, support] = [await staff("designer"), await staff("support")];

test("what one member of staff saves, another opens unchanged, down to the order of its characters", async () => {
  const characters = {
    zed: { position: [0, -80, 0] },
    bo: { position: [50, 80, 0] },
    ada: { position: [0, 80, 0] },
  } as const;
  const scenario = scenarioOf([ADA_GETS_IN], { characters });
  const { id } = await designer.api.scenarios.save({ title: "Stuck at the docks", note: "Two\nlines", scenario });

  const opened = await support.api.scenarios.get({ id });
  expect(opened).toMatchObject({ note: "Two\nlines", author: "Test designer", seconds: 2, removable: false });
  expect(opened.scenario).toEqual({ ...scenario, title: "Stuck at the docks" });
  expect(Object.keys(opened.scenario.characters)).toEqual(["zed", "bo", "ada"]);
  expect(runScenario(opened.scenario)).toEqual(runScenario(scenario));
  expect((await api.audit.list({ subjectId: id })).items).toMatchObject([{ action: "scenario.save" }]);
});

test("the list is newest first, in pages, and searches titles and notes", async () => {
  for (const title of ["Pier one", "Pier two", "Bridge"]) {
    await api.scenarios.save({ title, note: title === "Bridge" ? "Near the piér" : "", scenario: scenarioOf([]) });
  }
  const first = await api.scenarios.list({ search: "pier", limit: 2 });
  const second = await api.scenarios.list({ search: "pier", cursor: first.nextCursor! });
  expect([...first.items, ...second.items].map(({ title }) => title)).toEqual(["Bridge", "Pier two", "Pier one"]);
});

test("a scenario that could not be played is refused with the path of its bad field", async () => {
  const scenario = { ...scenarioOf([]), steps: [{ ...ADA_GETS_IN, who: "nobody" }] };
  await expect(api.scenarios.save({ title: "Broken", scenario })).rejects.toThrow(
    'steps[0].who names the character "nobody"',
  );
  expect((await api.scenarios.list({ search: "Broken" })).items).toEqual([]);
});

test("only its author or an admin removes a scenario", async () => {
  const save = () => designer.api.scenarios.save({ title: "Passing", scenario: scenarioOf([]) });
  const [first, second] = [await save(), await save()];
  await expect(support.api.scenarios.remove({ id: first.id })).rejects.toMatchObject({ status: 403 });
  await designer.api.scenarios.remove({ id: first.id });
  await api.scenarios.remove({ id: second.id });
  await expect(api.scenarios.get({ id: first.id })).rejects.toMatchObject({ status: 404 });
  expect((await api.scenarios.list({ search: "Passing" })).items).toEqual([]);
});
