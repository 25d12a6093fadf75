import { expect, test, vi } from "vitest";
import { DraftKeeper } from "./draft-keeper";

function keeperWith(send) {
  const held = new Map();
  const storage = { setItem: (key, text) => held.set(key, text), removeItem: (key) => held.delete(key) };
  return { held, keeper: new DraftKeeper({ saved: null, send, pending: { storage, key: "draft" } }) };
}

test("drafts that are overtaken while one is being sent are skipped", async () => {
  const send = vi.fn(async () => {});
  const { keeper, held } = keeperWith(send);
  for (const baseRevision of [1, 2, 3]) keeper.keep({ baseRevision });
  await keeper.flush();
  expect(send.mock.calls).toEqual([[{ baseRevision: 1 }], [{ baseRevision: 3 }]]);
  expect(held.size).toBe(0);
});

test("a draft that could not be sent is held in the tab, and sent by the next try", async () => {
  const send = vi.fn(async () => {}).mockRejectedValueOnce(new Error("Offline."));
  const { keeper, held } = keeperWith(send);
  keeper.keep({ baseRevision: 1 });
  await keeper.flush();
  expect(keeper.status.getState().error.message).toBe("Offline.");
  expect(JSON.parse(held.get("draft"))).toEqual({ draft: { baseRevision: 1 } });
  await keeper.flush();
  expect(send).toHaveBeenCalledTimes(2);
  expect(keeper.status.getState()).toEqual({ isSaving: false, error: null });
});
