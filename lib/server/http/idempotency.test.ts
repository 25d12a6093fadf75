import { randomUUID } from "node:crypto";
import { expect, test, vi } from "vitest";
import { connect } from "@/lib/api/connect";
import { IdempotencyKeys } from "@/lib/api/idempotency-keys";
import { openTestApp, testApp } from "@/lib/server/testing/app";
import { inHours, smallFleet } from "@/lib/server/testing/fleet";
import { PASSWORD } from "@/lib/server/testing/process";

const admin = await testApp();
const { api, app, staff, clientWith, environment } = admin;

async function send(client, key, address, body?) {
  const [method, path] = address.split(" ");
  const headers = { "content-type": "application/json", "idempotency-key": key };
  const response = await client.fetch(path, { method, headers, body: JSON.stringify(body) });
  return {
    status: response.status,
    body: await response.json(),
    replayed: response.headers.has("idempotent-replayed"),
  };
}

const latestChange = async () => (await app.db.changeCounter.findFirstOrThrow()).number;

async function extension() {
  const { ada, grant } = await smallFleet(api);
  const { vehicle, expiresAt } = await grant(ada, "Drive", { expiresAt: inHours(1) });
  const filter = { vehicleId: vehicle.id };
  return {
    input: { grants: { matching: filter }, extension: { byHours: 24 } },
    hoursAdded: async () =>
      (Date.parse((await api.grants.list(filter)).items[0].expiresAt) - Date.parse(expiresAt)) / 3_600_000,
  };
}

test("a repeat gets the first answer and changes nothing, in whatever order its fields come", async () => {
  const { input, hoursAdded } = await extension();
  const key = randomUUID();
  const first = await send(admin, key, "POST /bulk/extend", input);
  const again = await send(admin, key, "POST /bulk/extend", { extension: input.extension, grants: input.grants });
  expect(first).toMatchObject({ status: 200, replayed: false });
  expect(again).toEqual({ ...first, replayed: true });
  expect(await hoursAdded()).toBe(24);

  await send(admin, randomUUID(), "POST /bulk/extend", input);
  expect(await hoursAdded()).toBe(48);
});

test("ten at once make one change, on one instance or two", async () => {
  const other = environment.DATABASE_URL ? await openTestApp(environment) : undefined;
  const { input, hoursAdded } = await extension();
  const key = randomUUID();
  const answers = await Promise.all(
    Array.from({ length: 10 }, (_, index) => send((index % 2 && other) || admin, key, "POST /bulk/extend", input)),
  );
  await other?.app.close();
  expect(answers.map(({ body }) => body)).toEqual(Array(10).fill(answers[0].body));
  expect(answers.filter(({ replayed }) => !replayed)).toMatchObject([{ status: 200 }]);
  expect(await hoursAdded()).toBe(24);
});

test("a key outlasts a restart", async () => {
  const before = await openTestApp();
  const first = await send(before, "k", "POST /hosts", { name: "Main" });
  await before.app.close();
  const after = await openTestApp(before.environment);
  expect(await send(after, "k", "POST /hosts", { name: "Main" })).toEqual({ ...first, replayed: true });
  await after.app.close();
});

test("a key is refused for another request, but is not used up by a refusal or a dry run", async () => {
  const key = randomUUID();
  expect((await send(admin, key, "POST /groups", { name: "" })).status).toBe(400);
  expect((await send(admin, key, "POST /bulk/extend", { ...(await extension()).input, dryRun: true })).status).toBe(
    200,
  );
  expect((await send(admin, key, "POST /groups", { name: key })).status).toBe(200);

  const before = await latestChange();
  const refusal = { status: 422, body: { code: "IDEMPOTENCY_KEY_REUSED" } };
  expect(await send(admin, key, "POST /groups", { name: "Other" })).toMatchObject(refusal);
  expect(await send(admin, key, "POST /hosts", { name: key })).toMatchObject(refusal);
  expect(await latestChange()).toBe(before);
});

test("a write that changed nothing changes nothing when it is repeated later", async () => {
  const { ada } = await smallFleet(api);
  const key = randomUUID();
  await send(admin, key, `PATCH /characters/${ada}`, { name: "Ada" });
  await api.characters.update({ id: ada, name: "Adele" });
  await send(admin, key, `PATCH /characters/${ada}`, { name: "Ada" });
  expect((await api.characters.get({ id: ada })).name).toBe("Adele");
});

test("each caller has keys of their own, and a token has not its owner's", async () => {
  const [ann, ben] = [await staff("admin"), await staff("admin")];
  const anns = await send(ann, "1", "POST /tokens", { name: "Script" });
  const bens = await send(ben, "1", "POST /tokens", { name: "Script" });
  expect(bens.body.token).toMatch(/^mpt_/);
  expect(bens.body.token).not.toBe(anns.body.token);
  expect((await send(clientWith(anns.body.token), "1", "POST /tokens", { name: "Script" })).status).toBe(403);
});

test("tokens, host keys and links are given again, but are not stored in the clear", async () => {
  const ann = await staff("admin");
  for (const [address, body, secretOf] of [
    ["POST /tokens", { name: "Script" }, ({ token }) => token],
    ["POST /hosts", { name: randomUUID() }, ({ key }) => key],
    ["POST /staff", { name: "Cy", email: "cy@example.org", roles: ["support"] }, ({ link }) => link.path],
  ]) {
    const key = randomUUID();
    const secret = secretOf((await send(ann, key, address, body)).body);
    expect(secretOf((await send(ann, key, address, body)).body)).toBe(secret);
    const stored = JSON.stringify(await app.db.idempotencyKey.findMany());
    for (const text of [key, secret.slice(-20), Buffer.from(secret).toString("hex")])
      expect(stored).not.toContain(text);
  }
});

test("a link that was used by a request whose answer was lost still signs that request in", async () => {
  const { link } = await api.staff.invite({ name: "Eve", email: "eve@example.org", roles: ["support"] });
  const body = JSON.stringify({
    token: new URL(link.path, "http://motorpool").searchParams.get("token"),
    password: PASSWORD,
  });
  const accept = (key) =>
    clientWith({ "content-type": "application/json", "idempotency-key": key }).fetch("/invitations/accept", {
      method: "POST",
      body,
    });
  await accept("first");
  const cookie = (await accept("first")).headers.getSetCookie()[0].split(";")[0];
  expect((await clientWith({ cookie }).api.session.get()).name).toBe("Eve");
  expect((await accept("second")).status).toBe(404);
});

test("a repeated restore does not take back what was done since the first", async () => {
  const own = await openTestApp();
  const body = await (await own.fetch("/backup")).blob();
  const restore = async () =>
    (await own.fetch("/backup", { method: "PUT", headers: { "idempotency-key": "k" }, body })).json();
  const first = await restore();
  await own.api.groups.create({ name: "Since" });
  expect(await restore()).toEqual({ ...first, change: expect.any(Number) });
  expect((await own.api.groups.list({})).items).toHaveLength(1);
  await own.app.close();
});

test("a key expires, and is then cleared away", async () => {
  const { input, hoursAdded } = await extension();
  const key = randomUUID();
  await send(admin, key, "POST /bulk/extend", input);
  await app.db.idempotencyKey.updateMany({ data: { expiresAt: new Date() } });
  await send(admin, key, "POST /bulk/extend", input);
  expect([await hoursAdded(), await app.db.idempotencyKey.count()]).toEqual([48, 1]);
});

test("if the server stopped between the commit and the answer, a repeat says what was done", async () => {
  const { vehicleId } = await smallFleet(api);
  const requests = [
    [randomUUID(), "POST /hosts", { name: "Cut off" }],
    [randomUUID(), `DELETE /vehicles/${vehicleId}`, {}],
  ];
  const [, removal] = await Promise.all(requests.map((request) => send(admin, ...request)));
  await app.db.idempotencyKey.updateMany({ data: { answer: null } });
  expect(await Promise.all(requests.map((request) => send(admin, ...request)))).toMatchObject([
    {
      status: 409,
      body: { code: "ALREADY_DONE", message: expect.stringContaining("Registered the game server Cut off.") },
    },
    { status: 200, body: removal.body },
  ]);
});

test("a bad key, and a body too deep to compare, are refused", async () => {
  for (const key of ["", "two words", "k".repeat(256)])
    expect((await send(admin, key, "POST /groups", { name: "G" })).body.message).toMatch(/1 to 255/);
  const deep = JSON.parse("[".repeat(500) + "]".repeat(500));
  expect((await send(admin, "deep", "POST /groups", { name: deep })).body.message).toMatch(/too deeply/);
});

test("the OpenAPI document offers the key on every write, and on no read", async () => {
  for (const methods of Object.values((await api.system.openapi()).paths))
    for (const [method, { parameters = [] }] of Object.entries(methods))
      expect(parameters.some(({ name }) => name === "Idempotency-Key")).toBe(method !== "get");
});

/** A page's client, whose next answer can be lost on its way back. */
function page(headers = { authorization: `Bearer ${app.commandToken}` }) {
  const keys = new IdempotencyKeys();
  const fetch = vi.fn((request) => app.fetch(request));
  const loseNextAnswer = () =>
    fetch.mockImplementationOnce(async (request) => {
      await (await app.fetch(request)).body.cancel();
      throw new TypeError("Failed to fetch");
    });
  return { api: connect({ origin: "http://motorpool", headers, fetch, keys }), keys, fetch, loseNextAnswer };
}

test("a page sends the same key after a lost answer and on a double click, and a new one for a new intent", async () => {
  const { input, hoursAdded } = await extension();
  const { api: own, keys, loseNextAnswer } = page();
  loseNextAnswer();
  await expect(own.grants.bulkExtend(input)).rejects.toThrow(TypeError);
  const now = vi.spyOn(Date, "now").mockReturnValue(Date.now() + 60_000);
  await Promise.all([own.grants.bulkExtend(input), own.grants.bulkExtend(input)]);
  await own.grants.bulkExtend(input);
  expect(await hoursAdded()).toBe(24);

  now.mockReturnValue(Date.now() + 1000);
  await own.grants.bulkExtend(input);
  expect(await hoursAdded()).toBe(48);
  keys.forget();
  await own.grants.bulkExtend(input);
  expect(await hoursAdded()).toBe(72);
});

test("an import whose reader left gives its report to a repeat", async () => {
  const { api: own, loseNextAnswer } = page();
  const upload = { kind: "characters", file: new File(["id,name\nonce,Once\n"], "sheet.csv") };
  loseNextAnswer();
  await expect(own.sheets.import(upload)).rejects.toThrow(TypeError);
  let last;
  for await (last of await own.sheets.import(upload));
  expect(last.report).toMatchObject({ counts: { create: 1 }, receipt: { change: await latestChange() } });
});
