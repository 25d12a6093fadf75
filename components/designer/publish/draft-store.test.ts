import equal from "fast-deep-equal";
import { describe, expect, test, vi } from "vitest";
import { UNCALIBRATED } from "@/lib/layout/calibration";
import { DraftKeeper } from "./draft-keeper";
import { createDraftStore } from "./draft-store";

const body = { boxes: [{ center: [0, 0, 35], size: [180, 72, 70] }] };
const FIRST = { driverSeatOffset: [10, 16, 4], passengerSeatOffset: [10, -16, 4], exitOffset: [10, 60, 0] };
const layoutWith = (offsets) => ({
  appearance: { shapeId: null, calibration: UNCALIBRATED, body },
  offsets: { ...FIRST, ...offsets },
});
const DRIVER = { driverSeatOffset: [12, 16, 4] };
const exitAt = (y) => ({ exitOffset: [10, y, 0] });

/** A model on a server that saves drafts as the real one does, and a browser to open tabs in. */
function setUp() {
  const model = { published: { number: 1 }, layout: layoutWith(), startingLayout: null, draft: null };
  const stored = new Map();
  const storage = {
    getItem: (key) => stored.get(key) ?? null,
    setItem: (key, text) => stored.set(key, text),
    removeItem: (key) => stored.delete(key),
  };
  const holds = (draft) => equal(draft?.layout, model.draft?.layout);
  async function save(draft, expected) {
    if (!holds(expected) && !holds(draft)) throw Object.assign(new Error("Stale."), { code: "STALE_DRAFT" });
    model.draft = draft;
  }

  function publish(offsets) {
    Object.assign(model, { published: { number: model.published.number + 1 }, layout: layoutWith(offsets) });
    return { ...model };
  }

  function openTab() {
    const send = vi.fn(save);
    async function read() {
      store.getState().receive({ ...model });
      return model.draft;
    }
    const keeper = new DraftKeeper({ saved: model.draft, send, read, pending: { storage, key: "draft" } });
    const store = createDraftStore({ ...model }, keeper);
    const { layoutStore, setSaving } = store.getState();
    setSaving(true);
    async function move(offsets) {
      layoutStore.getState().place(offsets);
      await keeper.flush();
    }
    const layout = () => layoutStore.getState().snapshot.layout;
    return { ...layoutStore.getState(), ...store.getState(), now: store.getState, keeper, send, move, layout };
  }

  return { model, stored, save, publish, openTab };
}

describe("saving", () => {
  test("drafts that are overtaken are skipped", async () => {
    const { model, stored, openTab } = setUp();
    const tab = openTab();
    for (const y of [61, 62]) tab.place(exitAt(y));
    await tab.move(exitAt(63));
    expect(tab.send).toHaveBeenCalledTimes(1);
    expect(model.draft.layout).toEqual(layoutWith(exitAt(63)));
    expect(stored.size).toBe(0);
  });

  test("a draft that failed to save outlasts its tab, and is saved by the next", async () => {
    const { model, stored, openTab } = setUp();
    const closed = openTab();
    closed.send.mockRejectedValue(new Error("Offline."));
    await closed.move(exitAt(70));
    expect(closed.keeper.status.getState().error.message).toBe("Offline.");
    await openTab().keeper.flush();
    expect(model.draft.layout).toEqual(layoutWith(exitAt(70)));
    expect(stored.size).toBe(0);
  });

  test("a save whose answer was lost is not taken for another tab's", async () => {
    const { model, save, openTab } = setUp();
    const tab = openTab();
    tab.send.mockImplementationOnce((...given) => save(...given).then(() => Promise.reject(new Error("Lost."))));
    await tab.move(exitAt(70));
    await tab.move(exitAt(71));
    expect(tab.now().conflict).toBeNull();
    expect(model.draft.layout).toEqual(layoutWith(exitAt(71)));
  });
});

describe("two tabs", () => {
  test("changes to different points both stand, and Undo takes back only the tab's own", async () => {
    const { model, openTab } = setUp();
    const [older, newer] = [openTab(), openTab()];
    await newer.move(DRIVER);
    await older.move(exitAt(70));
    expect(model.draft.layout).toEqual(layoutWith({ ...DRIVER, ...exitAt(70) }));
    await newer.keeper.check();
    expect(newer.layout()).toEqual(model.draft.layout);
    for (let step = 0; step < 3; step++) older.undo();
    expect(older.layout()).toEqual(layoutWith(DRIVER));
  });

  test("the same point is not saved over until one is chosen", async () => {
    const { model, openTab } = setUp();
    const [older, newer] = [openTab(), openTab()];
    await newer.move({ ...DRIVER, ...exitAt(70) });
    await older.move(exitAt(80));
    await older.move(exitAt(81));
    expect(older.now().conflict.source).toBe("tab");
    expect(model.draft.layout).toEqual(newer.layout());
    older.resolve(["exitOffset"]);
    await older.keeper.flush();
    expect(model.draft.layout).toEqual(layoutWith({ ...DRIVER, ...exitAt(81) }));
  });

  test("what another tab has just added is not published unseen", async () => {
    const { openTab } = setUp();
    const [older, newer] = [openTab(), openTab()];
    await newer.move(DRIVER);
    older.place(exitAt(70));
    const call = vi.fn();
    await expect(older.publishing(call)).rejects.toThrow("changed in another tab");
    expect(call).not.toHaveBeenCalled();
  });

  test("a draft that was published from one is followed by the other, and not saved again", async () => {
    const { model, publish, openTab } = setUp();
    const publisher = openTab();
    await publisher.move(exitAt(70));
    const idle = openTab();
    await publisher.move(exitAt(75));
    await publisher.publishing(async () => publish(exitAt(75)));
    await publisher.keeper.flush();
    await idle.keeper.check();
    expect([idle.layout(), idle.now().conflict, model.draft]).toEqual([model.layout, null, null]);
  });
});

describe("a colleague's revision", () => {
  test("is followed by an untouched page, and is nothing to undo", async () => {
    const { publish, openTab } = setUp();
    const tab = openTab();
    tab.receive(publish(exitAt(70)));
    tab.undo();
    await tab.keeper.flush();
    expect(tab.layout()).toEqual(layoutWith(exitAt(70)));
    expect(tab.send).not.toHaveBeenCalled();
  });

  test("stays when Undo steps back through one's own earlier revision", async () => {
    const { publish, openTab } = setUp();
    const tab = openTab();
    await tab.move({ ...DRIVER, ...exitAt(65) });
    await tab.publishing(async () => publish({ ...DRIVER, ...exitAt(65) }));
    tab.receive(publish({ ...DRIVER, ...exitAt(70) }));
    for (let step = 0; step < 3; step++) tab.undo();
    expect(tab.layout()).toEqual(layoutWith(exitAt(70)));
  });

  test("is a conflict for a draft, which can keep both changes", async () => {
    const { model, publish, openTab } = setUp();
    const tab = openTab();
    await tab.move(DRIVER);
    tab.receive(publish(exitAt(70)));
    expect(tab.now().conflict.source).toBe("revision");
    tab.resolve(["driverSeatOffset"]);
    await tab.keeper.flush();
    expect(model.draft).toMatchObject({ baseRevision: 2, layout: layoutWith({ ...DRIVER, ...exitAt(70) }) });
  });

  test("stays when a discarded draft is brought back", async () => {
    const { publish, openTab } = setUp();
    const tab = openTab();
    await tab.move(DRIVER);
    tab.receive(publish(exitAt(70)));
    tab.discard();
    expect(tab.layout()).toEqual(layoutWith(exitAt(70)));
    tab.undo();
    expect(tab.layout()).toEqual(layoutWith({ ...DRIVER, ...exitAt(70) }));
  });
});
