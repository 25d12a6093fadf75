import { randomUUID } from "node:crypto";
import { decode } from "fast-png";
import { describe, expect, test } from "vitest";
import { UNCALIBRATED } from "@/lib/layout/calibration";
import { demoModels } from "@/lib/server/demo/models";
import { testApp } from "@/lib/server/testing/app";

const { api, app, fetch, staff } = await testApp();
const [dana, eli] = [await staff("designer"), await staff("designer")];
const [sedan, taxi] = await demoModels();

const BOX = {
  shapeId: null,
  calibration: UNCALIBRATED,
  body: { boxes: [{ center: [0, 0, 35], size: [180, 72, 70] }] },
};
const OFFSETS = { driverSeatOffset: [10, 16, 4], passengerSeatOffset: [10, -16, 4], exitOffset: [10, 60, 0] };
const layoutWith = (offsets = {}, appearance = BOX) => ({ appearance, offsets: { ...OFFSETS, ...offsets } });
const FAILING = layoutWith({ exitOffset: [0, 36, 0] });

const upload = (bytes) => api.models.uploadShape(new File([bytes], "shape.glb"));
const addModel = async (rest) => (await api.models.create({ name: randomUUID(), ...rest })).id;

async function addPublished(layout = layoutWith()) {
  const id = await addModel();
  await api.models.publish({ id, baseRevision: 0, layout, acknowledgeFailures: true });
  return id;
}

async function layoutOfDemo({ glb, calibration, body, offsets }) {
  return { appearance: { shapeId: (await upload(glb)).id, calibration, body }, offsets };
}

async function addVehicle(modelId) {
  const id = randomUUID();
  await api.vehicles.create({ id, plate: id.slice(0, 12), modelId });
  return id;
}

describe("shapes", () => {
  test("the same bytes are stored once, and served unchanged for good", async () => {
    const { id } = await upload(sedan.glb);
    expect(await upload(sedan.glb)).toEqual({ id });
    const response = await fetch(`/shapes/${id}`);
    expect(response.headers.get("cache-control")).toContain("immutable");
    expect(Buffer.from(await response.arrayBuffer()).equals(sedan.glb)).toBe(true);
  });

  test.each([
    ["cut short", () => sedan.glb.slice(0, 5000)],
    ["of another type", () => "<html></html>"],
  ])("a file that is %s is refused", async (_, bytes) => {
    const before = await app.db.shape.count();
    await expect(upload(bytes())).rejects.toMatchObject({ status: 400 });
    expect(await app.db.shape.count()).toBe(before);
  });

  test("no layout may name a shape that is not stored", async () => {
    const id = await addModel();
    const layout = layoutWith({}, { ...BOX, shapeId: "0".repeat(64) });
    await expect(addModel({ startingLayout: layout })).rejects.toThrow("No shape has the id");
    await expect(api.models.saveDraft({ id, layout, baseRevision: 0 })).rejects.toThrow("No shape has the id");
    await expect(api.models.publish({ id, layout, baseRevision: 0 })).rejects.toThrow("No shape has the id");
  });

  test("an old shape is kept while a draft uses it, and dropped once nothing does", async () => {
    const id = await addModel();
    const layout = await layoutOfDemo(taxi);
    const where = { id: layout.appearance.shapeId };
    await dana.api.models.saveDraft({ id, layout, baseRevision: 0 });
    await app.db.shape.update({ where, data: { createdAt: new Date(0) } });
    await upload(sedan.glb);
    expect(await app.db.shape.count({ where })).toBe(1);
    await dana.api.models.discardDraft({ id });
    await upload(sedan.glb);
    expect(await app.db.shape.count({ where })).toBe(0);
  });
});

test("a draft is its author's alone, changes no vehicle, and ends when they publish", async () => {
  const id = await addPublished();
  const vehicleId = await addVehicle(id);
  const draft = { layout: layoutWith({ exitOffset: [0, 70, 0] }), baseRevision: 1 };
  await dana.api.models.saveDraft({ id, ...draft });
  expect(await dana.api.models.get({ id })).toMatchObject({ draft, hasDraft: true, layout: layoutWith() });
  expect(await eli.api.models.get({ id })).toMatchObject({ draft: null, hasDraft: false });
  expect((await api.vehicles.get({ id: vehicleId })).offsets).toEqual(OFFSETS);

  const after = await dana.api.models.publish({ id, ...draft, note: "Wider." });
  expect(after).toMatchObject({ draft: null, published: { number: 2, note: "Wider.", author: "Test designer" } });
  expect((await api.vehicles.get({ id: vehicleId })).offsets).toEqual(draft.layout.offsets);
});

describe("a draft in two tabs", () => {
  const draftAt = (y) => ({ layout: layoutWith({ exitOffset: [0.1 + 0.2, y, 0] }), baseRevision: 1 });
  const STALE = { code: "STALE_DRAFT", status: 409 };

  test("is neither replaced nor discarded by the tab that has not seen it", async () => {
    const id = await addPublished();
    await dana.api.models.saveDraft({ id, ...draftAt(70), expectedDraft: null });
    await dana.api.models.saveDraft({ id, ...draftAt(71), expectedDraft: draftAt(70) });
    for (const expectedDraft of [null, draftAt(70)]) {
      await expect(dana.api.models.saveDraft({ id, ...draftAt(80), expectedDraft })).rejects.toMatchObject(STALE);
      await expect(dana.api.models.discardDraft({ id, expectedDraft })).rejects.toMatchObject(STALE);
    }
    // As after a lost answer.
    await dana.api.models.saveDraft({ id, ...draftAt(71), expectedDraft: draftAt(70) });
    expect((await dana.api.models.get({ id })).draft).toMatchObject(draftAt(71));
  });

  test("is saved by one of two that race", async () => {
    const id = await addPublished();
    const saves = [70, 71, 72, 73].map((y) => dana.api.models.saveDraft({ id, ...draftAt(y), expectedDraft: null }));
    expect((await Promise.allSettled(saves)).filter(({ status }) => status === "fulfilled")).toHaveLength(1);
  });

  test("outlasts the publishing of another layout", async () => {
    const id = await addPublished();
    await dana.api.models.saveDraft({ id, ...draftAt(70) });
    expect((await dana.api.models.publish({ id, ...draftAt(80) })).draft).toMatchObject(draftAt(70));
  });
});

describe("publishing over vehicles' overrides", () => {
  const WIDE = { ...BOX, body: { boxes: [{ center: [0, 0, 35], size: [180, 100, 70] }] } };
  const wider = layoutWith({ exitOffset: [10, 80, 0] }, WIDE);

  async function addOverriding(modelId, own) {
    const id = await addVehicle(modelId);
    const overrides = { driverSeatOffset: null, passengerSeatOffset: null, exitOffset: null, ...own };
    await api.vehicles.setOverrides({ id, overrides });
    return id;
  }

  test("names those that it makes fail, and needs that acknowledged", async () => {
    const id = await addPublished();
    const close = await addOverriding(id, { exitOffset: [0, -56, 0] });
    await addOverriding(id, { exitOffset: [0, -90, 0] });
    const tooFarAlready = await addOverriding(id, { exitOffset: [0, 400, 0] });
    const preview = await api.models.previewPublish({ id, layout: wider });
    expect(preview).toMatchObject({ verdict: "pass", vehicleCount: 3, isPublished: false });
    expect(preview.failingVehicles).toMatchObject([{ id: close, problems: [expect.stringContaining("body")] }]);
    expect(preview.failingVehicles.map(({ id }) => id)).not.toContain(tooFarAlready);

    const publication = { id, baseRevision: 1, layout: wider, fingerprint: preview.fingerprint };
    await expect(api.models.publish(publication)).rejects.toThrow(`the overrides of ${close.slice(0, 12)} fail`);
    await api.models.publish({ ...publication, acknowledgeFailures: true });
    const { summary } = await app.db.auditEntry.findFirst({ orderBy: { number: "desc" } });
    expect(summary).toContain("the overrides of 1 vehicle now fail");
  });

  test("does not put the layout's own failure down to an override of another point", async () => {
    const id = await addPublished();
    await addOverriding(id, { driverSeatOffset: [12, 16, 4] });
    expect(await api.models.previewPublish({ id, layout: FAILING })).toMatchObject({
      verdict: "fail",
      failingVehicles: [],
    });
  });

  test("a restore is refused, with a fresh preview, if it would make a vehicle fail that was not shown", async () => {
    const id = await addPublished(wider);
    await api.models.publish({ id, baseRevision: 1, layout: layoutWith() });
    const { layout } = await api.models.revision({ id, number: 1 });
    const { fingerprint } = await api.models.previewPublish({ id, layout });
    const late = await addOverriding(id, { exitOffset: [0, -56, 0] });
    const restoring = { id, number: 1, baseRevision: 2, acknowledgeFailures: true };
    const { status, data } = await api.models.restoreRevision({ ...restoring, fingerprint }).catch((error) => error);
    expect([status, data.preview.failingVehicles]).toMatchObject([409, [{ id: late }]]);
    expect((await api.models.get({ id })).published.number).toBe(2);

    await api.models.restoreRevision({ ...restoring, fingerprint: data.preview.fingerprint });
    expect(await api.models.previewPublish({ id, layout })).toMatchObject({ isPublished: true, baseRevision: 3 });
  });
});

test("before it is published, a model has the verdict of the caller's draft, or else of its starting layout", async () => {
  const id = await addModel({ startingLayout: FAILING });
  await dana.api.models.saveDraft({ id, layout: layoutWith(), baseRevision: 0, verdict: "pass" });
  expect((await dana.api.models.get({ id })).unpublishedVerdict).toBe("pass");
  expect((await eli.api.models.get({ id })).unpublishedVerdict).toBe("fail");
  expect((await dana.api.models.publish({ id, layout: layoutWith(), baseRevision: 0 })).unpublishedVerdict).toBeNull();
});

describe("publishing", () => {
  test("a failing layout needs an acknowledgement, and keeps its verdict", async () => {
    const id = await addModel();
    const publication = { id, baseRevision: 0, layout: FAILING };
    await expect(api.models.publish(publication)).rejects.toThrow("into the vehicle's body");
    const { name, published } = await api.models.publish({ ...publication, acknowledgeFailures: true });
    expect(published).toMatchObject({ number: 1, verdict: "fail", problems: [expect.stringContaining("exit")] });
    expect((await api.models.list({ search: name, status: "fail" })).items).toHaveLength(1);
    expect((await api.models.list({ search: name, status: "pass" })).items).toEqual([]);
  });

  test("a warning needs none", async () => {
    const layout = layoutWith({ driverSeatOffset: [10, 16, 14] });
    const { published } = await api.models.publish({ id: await addModel(), baseRevision: 0, layout });
    expect(published).toMatchObject({ verdict: "warn", problems: [expect.stringContaining("through the roof")] });
  });

  test("of two who publish from one revision, one gets a conflict and overwrites nothing", async () => {
    const id = await addPublished();
    const layouts = [61, 62].map((y) => layoutWith({ exitOffset: [0, y, 0] }));
    const results = await Promise.allSettled(
      [dana, eli].map((who, index) => who.api.models.publish({ id, baseRevision: 1, layout: layouts[index] })),
    );
    const winner = results.findIndex(({ status }) => status === "fulfilled");
    expect(results[1 - winner].reason).toMatchObject({ code: "STALE_REVISION", status: 409, data: { revision: 2 } });
    expect(await api.models.get({ id })).toMatchObject({ layout: layouts[winner], published: { number: 2 } });
  });

  test("the published layout, published again, makes no revision", async () => {
    const id = await addPublished();
    expect((await api.models.publish({ id, baseRevision: 1, layout: layoutWith() })).published.number).toBe(1);
  });

  test("a revision pins its shape and calibration, and restoring it brings them back", async () => {
    const first = await layoutOfDemo(sedan);
    const id = await addPublished(first);
    await api.models.publish({ id, baseRevision: 1, layout: layoutWith() });
    expect((await api.models.revision({ id, number: 1 })).layout).toEqual(first);
    await expect(api.models.restoreRevision({ id, number: 1, baseRevision: 1 })).rejects.toMatchObject({ status: 409 });
    expect((await api.models.restoreRevision({ id, number: 1, baseRevision: 2 })).layout).toEqual(first);
    const { items } = await api.models.revisions({ id });
    expect(items.map(({ number, note }) => [number, note])).toEqual([
      [3, "Restored revision 1."],
      [2, ""],
      [1, ""],
    ]);
  });
});

test("a vehicle keeps the offset that it overrides, and follows its model in the others", async () => {
  const id = await addPublished();
  const [own] = [await addVehicle(id), await addVehicle(id)];
  const overrides = { driverSeatOffset: null, passengerSeatOffset: null, exitOffset: [0.5, -60, 0] };
  await dana.api.vehicles.setOverrides({ id: own, overrides });
  const layout = layoutWith({ driverSeatOffset: [12, 16, 4], exitOffset: [0, 70, 0] });
  await api.models.publish({ id, baseRevision: 1, layout });
  expect((await api.vehicles.get({ id: own })).offsets).toEqual({ ...layout.offsets, exitOffset: [0.5, -60, 0] });
  expect((await api.models.overrides({ id })).items).toEqual([{ id: own, plate: expect.any(String), overrides }]);
});

test("a thumbnail shows the vehicle, and gets a new address with each revision", async () => {
  const id = await addPublished(await layoutOfDemo(sedan));
  const before = (await api.models.get({ id })).thumbnailUrl;
  const response = await fetch(before.replace("/api/v1", ""));
  expect(response.headers.get("cache-control")).toContain("immutable");
  const { data, width, height } = decode(await response.arrayBuffer());
  const covered = data.filter((value, at) => at % 4 === 3 && value > 0).length / (width * height);
  expect(covered).toBeGreaterThan(0.2);
  expect(covered).toBeLessThan(0.9);
  expect((await api.models.publish({ id, baseRevision: 1, layout: layoutWith() })).thumbnailUrl).not.toBe(before);
});

test("a name is taken in any case, and is free again while its model is removed", async () => {
  const id = await addModel({ name: "Coupé" });
  await expect(addModel({ name: "COUPÉ" })).rejects.toThrow("There is a model called Coupé already.");
  await api.models.remove({ id });
  await addModel({ name: "COUPÉ" });
  await expect(api.models.restore({ id })).rejects.toThrow("There is a model called COUPÉ already.");
});

test("a model that a vehicle uses is not removed", async () => {
  const id = await addPublished();
  await addVehicle(id);
  await expect(api.models.remove({ id })).rejects.toThrow("is the model of 1 vehicle");
});
