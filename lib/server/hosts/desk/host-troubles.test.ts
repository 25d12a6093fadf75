import { afterEach, expect, test, vi } from "vitest";
import { adaDriving, adaOnFoot } from "@/lib/diagnosis/testing";
import { testApp } from "@/lib/server/testing/app";
import { ScriptedHost } from "@/lib/server/testing/scripted-host";

const { api, clientWith } = await testApp();
const newHost = () => ScriptedHost.register(api, (key) => clientWith(key).api);
const listed = async ({ id }) => (await api.hosts.list({})).items.find((host) => host.id === id);
const later = (ms) => vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + ms });
afterEach(() => vi.useRealTimers());

test("the last refusal and the last notes outlast good reports", async () => {
  const host = await newHost();
  expect(await listed(host)).toMatchObject({ lastRefusal: null, lastNotes: null });
  const headers = { "content-type": "application/json" };
  await clientWith(host.key).fetch("/host/reports", { method: "POST", headers, body: "\0" });
  const { notes } = await host.report(adaDriving({ state: "Dancing" }));
  await host.report(adaDriving());
  expect(notes).toEqual([expect.stringContaining("characters.0.state")]);
  expect(await listed(host)).toMatchObject({
    lastRefusal: { message: expect.stringContaining("POST /api/v1/host/reports: The body is not JSON") },
    lastNotes: { notes },
  });
});

test("stragglers are told why they were ignored, and trouble nobody", async () => {
  const host = await newHost();
  const reasonFor = async (header) => (await host.report(adaOnFoot(), header)).ignored?.reason;
  expect(await reasonFor({ sequence: 50 })).toBeUndefined();
  expect(await reasonFor({ sequence: 50 })).toBe("repeated");
  for (const sequence of [46, 47, 48, 49]) expect(await reasonFor({ sequence })).toBe("late");
  await reasonFor({ bootId: "restarted", sequence: 1 });
  expect(await reasonFor({ sequence: 51 })).toBe("late");
  expect((await listed(host)).lastRefusal).toBeNull();
});

test.each([
  ["two-servers", "Two game servers", [{ bootId: "a" }, { bootId: "b" }]],
  ["two-servers", "Two game servers", [{ from: 1 }, { from: 900 }]],
  ["same-boot-id", "same bootId", [{ from: 1 }]],
])("%s is named", async (reason, words, servers) => {
  const host = await newHost();
  await host.report(adaOnFoot(), { sequence: 500 });
  let replies;
  for (let second = 0; second < 5; second++) {
    later(1000);
    replies = [];
    for (const { bootId = host.bootId, from = 1 } of servers)
      replies.push(await host.report(adaOnFoot(), { bootId, sequence: from + second }));
  }
  expect(replies[0]).toMatchObject({ accepted: false, ignored: { reason } });
  expect((await listed(host)).lastRefusal.message).toContain(words);
});
