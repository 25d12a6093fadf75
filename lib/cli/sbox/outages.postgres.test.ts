import { appendFile, readdir, readFile, truncate } from "node:fs/promises";
import { describe, expect, test } from "vitest";
import { Community, eventually } from "@/lib/server/testing/sbox/community";
import { dotnetIsMissing } from "@/lib/server/testing/sbox/dotnet";

const DAY = 86_400_000;
const WRITES = /^(?!GET state|POST reports)/;

const lend = (community, characterId, more) =>
  community.record("lend-key", { vehicleId: "taxi", characterId, level: "Drive", by: "ada", ...more });

async function holders({ api }) {
  const { items } = await api.grants.list({ vehicleId: "taxi", status: "active" });
  return items.map(({ grantee }) => grantee.id).sort();
}

async function open(context) {
  const community = await Community.open(context);
  await community.synced();
  return community;
}

/** Changes fields of the feed's answers. */
function editFeed({ proxy }, edit) {
  proxy.rewrite = ({ call, status, answer }) => {
    if (!call.startsWith("GET state") || status !== 200) return answer;
    const page = JSON.parse(answer);
    return JSON.stringify({ ...page, ...edit(page) });
  };
}

const shiftClock = (community, by) => editFeed(community, ({ now }) => ({ now: new Date(Date.parse(now) + by) }));
const files = async ({ folder }, prefix) => (await readdir(folder)).filter((name) => name.startsWith(prefix));

async function backUp({ motorpool, api }) {
  const backup = new File([await (await motorpool.fetch("/backup")).blob()], "backup", { type: "application/gzip" });
  return () => api.backups.restore(backup);
}

// They spend most of their time waiting.
describe.skipIf(dotnetIsMissing).concurrent("the s&box library", () => {
  test("gives up on a stalled request, and goes on reporting and deciding meanwhile", async (context) => {
    const community = await open(context);
    const { proxy } = community;
    proxy.spoilNext(WRITES, "stall");
    await lend(community, "bo");
    expect(await community.reason("bo")).toBe("Grant");
    await eventually(async () => expect(await community.game.call("IsOnline")).toBe(false));

    await community.synced();
    expect(await holders(community)).toEqual(["bo"]);
    expect(await community.log()).toContain("Sending changes failed: There was no answer within 10 s.");
    const [stalled, repeated] = proxy.seen(WRITES);
    expect(proxy.seen(/reports/).filter(({ at }) => at > stalled.at && at < repeated.at).length).toBeGreaterThan(2);
  });

  test("applies a change once when its answer is lost, and waits when it is told to", async (context) => {
    const community = await open(context);
    const { api, proxy } = community;
    const before = (await api.audit.list({})).items.length;
    const faults = [
      "lose",
      new Response("<h1>Not Found</h1>", { status: 404 }),
      Response.json({ code: "TOO_MANY_REQUESTS", message: "Wait." }, { status: 429, headers: { "retry-after": "3" } }),
    ];
    proxy.fault = ({ call }) => WRITES.test(call) && faults.shift();
    await lend(community, "bo");
    await community.synced();

    const tries = proxy.seen(WRITES);
    expect(tries.map(({ body }) => body)).toEqual(Array(4).fill(tries[0].body));
    expect(tries[3].at - tries[2].at).toBeGreaterThanOrEqual(3000);
    expect((await api.audit.list({})).items).toHaveLength(before + 1);
    expect(await community.game.call("Settled")).toMatchObject([{ outcome: "Accepted" }]);
  });

  test("keeps its copy and its outbox through torn files, a full disk and a restart of both sides", async (context) => {
    const community = await open(context);
    await community.saved();
    await lend(community, "bo");
    await community.saved();
    await community.stopMotorpool();

    await community.game.call("FillDisk", true);
    await lend(community, "cy");
    expect(await community.game.status()).toContain("No space left");
    await community.game.call("FillDisk", false);
    await eventually(async () => expect(await community.game.status()).not.toContain("No space left"));
    await community.game.kill();

    const at = (name) => `${community.folder}/${name}`;
    const serialOf = async (name) => JSON.parse(await readFile(at(name), "utf8")).serial;
    const newest = (await serialOf("fleet-0.json")) > (await serialOf("fleet-1.json")) ? 0 : 1;
    await truncate(at(`fleet-${newest}.json`), 100);
    await appendFile(at((await files(community, "outbox")).at(-1)), '\n{"number":3,"progress":{"outc');
    await community.startGame();
    expect(await Promise.all(["ada", "bo", "cy"].map((id) => community.reason(id)))).toEqual([
      "Owner",
      "Grant",
      "Grant",
    ]);
    expect(await community.log()).toMatch(/damaged line.*is damaged/s);

    await community.record("return-key", { vehicleId: "taxi", characterId: "cy", by: "cy" });
    await community.record("change-plate", { vehicleId: "taxi", plate: "NEW-1" });
    await community.game.kill();
    for (const name of await files(community, "fleet")) await truncate(at(name), 0);
    await community.startGame();
    expect(await community.reason("ada")).toBe("NoCopy");

    await community.startMotorpool();
    await community.synced();
    expect(await holders(community)).toEqual(["bo"]);
    const taken = community.proxy.seen(WRITES).filter(({ status }) => status === 200);
    expect(taken.map(({ call }) => call.split(" ")[0])).toEqual(["POST", "POST", "DELETE", "PATCH"]);
    expect([await community.reason("bo"), await community.reason("cy")]).toEqual(["Grant", "NoGrant"]);
  });

  test("sends again what a restore lost, in order, and only for seven days", async (context) => {
    const community = await open(context);
    await lend(community, "cy");
    await community.synced();
    const restore = await backUp(community);
    await community.record("change-locks", { vehicleId: "taxi", by: "ada" });
    await lend(community, "bo");
    await community.synced();

    community.proxy.cut();
    await restore();
    expect(await holders(community)).toEqual(["cy"]);
    await community.record("sell-vehicle", {
      vehicleId: "taxi",
      seller: { characterId: "ada" },
      buyer: { characterId: "bo" },
    });
    await lend(community, "ada", { by: "bo" });
    const from = community.proxy.seen(WRITES).length;
    await community.startGame();
    community.proxy.mend();
    await community.synced();
    const taken = community.proxy
      .seen(WRITES)
      .slice(from)
      .filter(({ status }) => status === 200);
    expect(taken.map(({ call }) => call.split("/").at(-1))).toEqual(["grants", "locks", "grants", "sales", "grants"]);
    expect(await holders(community)).toEqual(["ada"]);
    expect(await community.reason("bo")).toBe("Owner");

    shiftClock(community, 6.9 * DAY);
    await community.synced();
    expect(await community.game.status()).toContain("5 kept");
    shiftClock(community, 7.1 * DAY);
    await eventually(async () => expect(await files(community, "outbox")).toEqual([]));
    await restore();
    await community.synced();
    expect([await community.reason("ada"), await community.reason("cy")]).toEqual(["Owner", "Grant"]);
  });

  test("keeps its copy until a snapshot is whole, and sends again after a rollback within one epoch", async (context) => {
    const community = await open(context);
    const { proxy } = community;
    await lend(community, "bo");
    await community.synced();

    const edits = [{ restored: true }, { reset: true, more: true, vehicles: [] }];
    editFeed(community, () => {
      if (edits.length === 1) proxy.cut();
      return edits.shift();
    });
    await eventually(async () => expect(await community.log()).toContain("Fetching the fleet failed"));
    expect(await community.reason("bo")).toBe("Grant");
    const [first, again] = proxy.seen(WRITES);
    expect(again.body).toBe(first.body);
  });

  test("drops an earlier season's changes, but not the upload of a game that has just started", async (context) => {
    const community = await open(context);
    await lend(community, "cy");
    await community.saved();
    community.proxy.cut();
    const { change } = await lend(community, "bo");
    await community.startGame();
    await community.record("upload-characters", { rows: [{ id: "di", name: "Di" }] });

    const from = community.proxy.seen(WRITES).length;
    await community.api.seasons.start(await community.api.seasons.preview());
    community.proxy.mend();
    await community.synced();
    expect(community.proxy.seen(WRITES).slice(from)).toMatchObject([{ call: "POST characters" }]);
    expect(await community.game.call("ReceiptOf", change.id)).toMatchObject({ reason: "Another season has begun." });
    expect(await community.reason("bo")).toBe("UnknownVehicle");
    expect((await community.api.characters.list({})).items).toMatchObject([{ id: "di" }]);
  });

  test("backs off from a revoked key, says so once, and goes on with a new one", async (context) => {
    const community = await open(context);
    const { api, game, host, proxy } = community;
    await api.hosts.revokeKey({ id: host.id });
    await lend(community, "bo");
    const refused = () => proxy.seen(/^GET state/).filter(({ status }) => status === 401);
    await eventually(() => expect(refused().length).toBeGreaterThanOrEqual(4));
    expect(refused()[3].at - refused()[2].at).toBeGreaterThanOrEqual(1500);

    const { message } = JSON.parse(refused()[0].answer);
    expect(await game.status()).toContain(`Fetching the fleet: ${message} (HTTP 401)`);
    expect(await game.status()).toMatch(/offline.*Outbox: 1 to send/s);
    expect((await community.log()).match(/Fetching the fleet failed/g)).toHaveLength(1);
    expect((await community.log()) + (await game.status())).not.toContain(host.key);
    expect(await community.reason("ada")).toBe("Owner");

    await game.call("Set", "motorpool_key", (await api.hosts.replaceKey({ id: host.id })).key);
    await community.synced();
    expect(await holders(community)).toEqual(["bo"]);
  });

  test("goes on fetching with a read-only key, and keeps its changes until the key may write", async (context) => {
    const community = await open(context);
    const { api, host } = community;
    await api.hosts.setReadOnly({ id: host.id, readOnly: true });
    await lend(community, "bo");
    await eventually(async () => expect(await community.log()).toContain("may only read and report"));
    await api.grants.create({ vehicleId: "taxi", characterId: "cy", level: "Drive" });
    await eventually(async () => expect(await community.reason("cy")).toBe("Grant"));
    expect(await holders(community)).toEqual(["cy"]);

    await api.hosts.setReadOnly({ id: host.id, readOnly: false });
    await community.synced();
    expect(await holders(community)).toEqual(["bo", "cy"]);
  });

  test("ends a key by Motorpool's clock, also after a restart without it", async (context) => {
    const community = await open(context);
    const inDays = (days) => new Date(Date.now() + days * DAY).toISOString();
    await community.api.grants.create({ vehicleId: "taxi", characterId: "bo", level: "Drive", expiresAt: inDays(1) });
    shiftClock(community, 2 * DAY);
    await community.saved();

    community.proxy.cut();
    await community.startGame();
    expect(await community.reason("bo")).toBe("Expired");
    await lend(community, "cy", { until: new Date(Date.now() + 2 * DAY + 3000) });
    expect(await community.reason("cy")).toBe("Grant");
    await eventually(async () => expect(await community.reason("cy")).toBe("Expired"));
  });

  test("lets nothing that is refused count, or hold up what follows", async (context) => {
    const community = await open(context);
    const refusals = [
      [await lend(community, "cy", { by: "bo" }), "Only the owner"],
      [await community.record("return-key", { vehicleId: "taxi", characterId: ".." }), "cannot be an id"],
      [await lend(community, "bo", { id: (await lend(community, "nobody")).change.id }), "used for another"],
    ];
    for (const [receipt, reason] of refusals)
      expect(receipt).toMatchObject({ outcome: "Refused", reason: expect.stringContaining(reason) });
    await lend(community, "bo", { id: "twice" });
    await lend(community, "bo", { id: "twice" });
    await community.synced();

    const [unknown, ...rest] = community.proxy.seen(WRITES);
    expect(rest).toMatchObject([{ status: 200 }]);
    expect(await community.log()).toContain(`was refused: ${JSON.parse(unknown.answer).message}`);
    expect(await community.reason("nobody")).toBe("NoGrant");
    expect(await holders(community)).toEqual(["bo"]);
  });
});
