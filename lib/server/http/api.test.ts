import { describe, expect, test } from "vitest";
import { testApp } from "@/lib/server/testing/app";

const { api, fetch, staff, clientWith } = await testApp();
const json = { "content-type": "application/json" };

describe("roles", async () => {
  const { paths } = await api.system.openapi();
  const addresses = Object.entries(paths).flatMap(([path, methods]) =>
    Object.keys(methods).map((method) => `${method.toUpperCase()} ${path}`),
  );

  // Written apart from the contract, so that a route with the wrong audience fails here.
  const PUBLIC =
    /^(GET \/(health|openapi\.json|setup|providers)|POST \/(session|setup|invitations\/\w+|providers\/.+))$/;
  const HOSTS = /^\w+ \/host\//;
  const OWN = /^\w+ \/(session|account|tokens|scenarios)\b/;
  const ADMINS_PREVIEWS = /^GET .*\/(accept|remove|restore|change-locks|impound|revoke|revoke-everything|undo)$/;
  const mayCall = {
    admin: [/./],
    support: [OWN, /^GET \/(?!backup|season|first-steps|operation|webhook)/, /^\w+ \/desk\//],
    designer: [
      OWN,
      /^GET \/(vehicles|characters|groups|grants|access|events|overview|search|demo)\b(?!.*(transfer|occupancy))/,
      /^GET \/desk\/(counts|drift)/,
      /^GET \/(replays\/|failed-exits)/,
      /^\w+ \/(models|shapes)\b/,
      /overrides$/,
    ],
  };

  /** A body that is not JSON gets past the guard and no further, so the walk changes nothing. */
  async function walk(client) {
    const outcomes = {};
    for (const address of addresses) {
      const [method, path] = address.split(" ");
      const response = await client.fetch(path.replace(/\{\w+\}/g, "0"), {
        method,
        ...(method !== "GET" && { headers: json, body: "{" }),
      });
      await response.body?.cancel();
      outcomes[address] = [401, 403].includes(response.status) || response.status >= 500 ? response.status : "let in";
    }
    return outcomes;
  }
  const expected = (outcome) =>
    Object.fromEntries(addresses.map((address) => [address, PUBLIC.test(address) ? "let in" : outcome(address)]));

  test("the walk has the whole API", () => expect(addresses.length).toBeGreaterThan(80));

  test.each([{}, { authorization: "Bearer mpt_unknown" }, { cookie: "motorpool.session_token=forged" }])(
    "%o reaches only public routes",
    async (headers) => {
      expect(await walk(clientWith(headers))).toEqual(expected(() => 401));
    },
  );

  test.each(Object.keys(mayCall))("%s reaches its own routes and no others", async (role) => {
    expect(await walk(await staff(role))).toEqual(
      expected((address) =>
        HOSTS.test(address)
          ? 401
          : mayCall[role].some((pattern) => pattern.test(address)) &&
              (role === "admin" || !ADMINS_PREVIEWS.test(address))
            ? "let in"
            : 403,
      ),
    );
  });

  test("an admin's read-only token reaches what changes nothing, but for the backup and its owner's account", async () => {
    const { token } = await (await staff("admin")).api.tokens.create({ name: "Reader", readOnly: true });
    const READS = /^GET \/(?!backup$|account)|^POST .*\/(preview(-\w+)?|affected)$/;
    expect(await walk(clientWith(token))).toEqual(
      expected((address) => (HOSTS.test(address) ? 401 : READS.test(address) ? "let in" : 403)),
    );
  });
});

test("health says which database answers", async () => {
  expect(await clientWith({}).api.system.health()).toMatchObject({
    status: "ok",
    database: expect.stringMatching(/embedded|postgresql/),
  });
});

test.each([
  ["an unknown route", "/nothing", {}, 404, /no route GET/],
  ["a broken address", "/vehicles/%E0%A4%A", {}, 404, /./],
  ["a bad number", "/vehicles?limit=many", {}, 400, /limit/],
  ["a body that is not JSON", "/characters", { method: "POST", headers: json, body: "{" }, 400, /not JSON/],
  [
    "a body nested deeply",
    "/characters",
    { method: "POST", headers: json, body: "[".repeat(200_000) + "]".repeat(200_000) },
    400,
    /./,
  ],
  [
    "a NUL",
    "/characters",
    { method: "POST", headers: json, body: '{"id":"a\\u0000","name":"b"}' },
    400,
    /control characters/,
  ],
  [
    "a body past the limit",
    "/characters",
    { method: "POST", headers: json, body: " ".repeat(2 ** 20 + 1) },
    413,
    /1 MB/,
  ],
  [
    "a write from another site",
    "/demo",
    { method: "POST", headers: { "sec-fetch-site": "same-site" } },
    403,
    /another site/,
  ],
  [
    "a write from another origin",
    "/demo",
    { method: "POST", headers: { origin: "https://elsewhere.example" } },
    403,
    /another site/,
  ],
])("%s gets a code and a sentence", async (_, route, init, status, message) => {
  const response = await fetch(route, init);
  expect(await response.json()).toMatchObject({
    status,
    code: expect.stringMatching(/^[A-Z_]+$/),
    message: expect.stringMatching(message),
  });
  expect([response.status, response.headers.has("x-request-id")]).toEqual([status, true]);
});

test("a change reaches an open stream", async () => {
  const reader = (await fetch("/events?topics=change")).body.pipeThrough(new TextDecoderStream()).getReader();
  expect((await reader.read()).value).toContain('"topic":"open"');
  await api.characters.create({ id: "live", name: "Live" });
  expect((await reader.read()).value).toContain('"action":"character.create"');
  await reader.cancel();
});
