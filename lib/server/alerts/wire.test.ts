// The pure parts: nothing here sends anything.
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { readSettings } from "@/lib/server/core/settings";
import { refusalOfIp, refusalOfUrl } from "./address-rule";
import { discordMessage } from "./messages";
import { outcomeOf } from "./outcome";

const DISCORD = "https://discord.com/api/webhooks/123/abc-DEF_4";

describe("the address rule", () => {
  test.each([
    ...["127.0.0.1", "127.9.9.9", "0.0.0.0", "10.1.2.3", "172.16.0.1", "192.168.1.1", "169.254.169.254"],
    ...["100.64.0.1", "224.0.0.1", "255.255.255.255", "198.18.0.1", "2130706433", "0x7f.1", "017700000001", "127.1"],
    ...["[::1]", "[::]", "[fe80::1]", "[fd00:ec2::254]", "[fec0::1]", "[::ffff:10.0.0.1]", "[::10.0.0.1]"],
    ...["[64:ff9b::a00:1]", "[2002:a00:1::]", "localhost", "LOCALHOST.", "app.localhost", "example.org@10.0.0.1"],
  ])("refuses %s", (host) => {
    expect(refusalOfUrl(`https://${host}/hook`, "json", [])).toMatch(/private, loopback or link-local/);
  });

  test.each(["example.org", "8.8.8.8", "172.32.0.1", "[2606:4700::1111]"])("takes %s, over https only", (host) => {
    expect(refusalOfUrl(`https://${host}/hook`, "json", [])).toBeNull();
    expect(refusalOfUrl(`http://${host}/hook`, "json", [])).toMatch(/Use an https address/);
  });

  test("the setting allows the ranges that it lists, and no others", () => {
    const allowed = readSettings({ MOTORPOOL_WEBHOOK_ALLOW: "192.168.1.0/24, ::1 127.0.0.1" }).webhookRanges;
    for (const ip of ["192.168.1.9", "::ffff:192.168.1.9", "::1", "127.0.0.1"])
      expect(refusalOfIp(ip, "http:", allowed)).toBeNull();
    for (const ip of ["192.168.2.9", "127.0.0.2", "169.254.169.254", "8.8.8.8"])
      expect(refusalOfIp(ip, "http:", allowed)).not.toBeNull();
    for (const wrong of ["on", "1", "10.0.0.0/33"])
      expect(() => readSettings({ MOTORPOOL_WEBHOOK_ALLOW: wrong })).toThrow(/must list IP addresses or ranges/);
  });

  test("an address of the wrong kind is named as such", () => {
    expect(refusalOfUrl(`${DISCORD}?thread_id=5`, "discord", [])).toBeNull();
    expect(refusalOfUrl(DISCORD, "json", [])).toMatch(/Add it as a Discord webhook/);
    expect(refusalOfUrl("https://discord.com/channels/1/2", "discord", [])).toMatch(/Copy Webhook URL/);
    for (const text of ["discord.com/api/webhooks/1/a", "file:///hook", "ftp://example.org"])
      expect(refusalOfUrl(text, "discord", [])).toMatch(/whole address/);
  });
});

describe("a Discord message", () => {
  const alert = { event: "player.waiting", at: "", title: "Ada", text: "Stuck.", path: "/desk", simulated: false };
  const letterOf = (alerts) => ({ id: "1", createdAt: new Date(0), alerts, origin: "https://pool.example.org" });
  const bodyOf = (alerts) => JSON.parse(discordMessage(DISCORD, letterOf(alerts)).body);

  test("keeps its thread, and asks Discord to say whether it was saved", () => {
    expect(discordMessage(`${DISCORD}?thread_id=5`, letterOf([alert])).url).toBe(`${DISCORD}?thread_id=5&wait=true`);
  });

  test("shows a player's words as text", () => {
    const words = "# @everyone <@&1>\n> **a** ||b|| `c` [free](https://evil.example) discord.gg/x :smile: \\";
    const { content, embeds, allowed_mentions } = bodyOf([{ ...alert, title: words, text: words }]);
    const shown =
      "\\# @·everyone \\<@·&1\\> \\> \\*\\*a\\*\\* \\|\\|b\\|\\| \\`c\\` \\[free\\](https:·//evil.·example) discord.·gg/x :·smile: \\\\";
    expect(content.replaceAll("\u200b", "·")).toBe(shown);
    expect(embeds[0].description.replaceAll("\u200b", "·")).toBe(
      `**${shown}**\n${shown}\n[Open in Motorpool](https://pool.example.org/desk)`,
    );
    expect(allowed_mentions).toEqual({ parse: [] });
  });

  test("of a large burst shows the most pressing, and counts the rest", () => {
    const { content, embeds } = bodyOf([...Array(29).fill(alert), { ...alert, event: "host.silent", title: "Main" }]);
    expect(content).toBe("Main, and 29 more. The first 10 are below. Desk: <https://pool.example.org/desk>");
    expect(embeds).toHaveLength(10);
  });

  test("keeps to the documented limits, whatever it holds", () => {
    const text = fc.string({ unit: fc.constantFrom("*", "\\", "@", "😀", "a", ")"), maxLength: 3000, size: "max" });
    const alerts = fc.array(
      fc.record({ title: text, text, path: text.map((id) => `/desk?who=${encodeURIComponent(id)}`) }),
      { minLength: 1, maxLength: 15 },
    );
    const property = fc.property(alerts, (given) => {
      const { content, embeds } = bodyOf(given.map((fields) => ({ ...alert, ...fields })));
      const descriptions = embeds.map(({ description }) => description);
      expect(content.length).toBeLessThanOrEqual(2000);
      expect(embeds.length).toBeGreaterThan(0);
      expect(embeds.length).toBeLessThanOrEqual(10);
      expect(descriptions.join("").length).toBeLessThanOrEqual(6000);
      for (const description of descriptions) {
        expect(description.length).toBeLessThanOrEqual(4096);
        expect(description).not.toMatch(/\p{Cs}/u);
        expect(description.replace(/\\./g, "").match(/\*/g)).toHaveLength(4);
      }
    });
    fc.assert(property, { seed: 1, numRuns: 40 });
  });
});

test.each([
  ["discord", 204, {}, "", "delivered", undefined],
  ["discord", 200, { "x-ratelimit-remaining": "0", "x-ratelimit-reset-after": "1.5" }, "", "delivered", 1500],
  ["discord", 200, { "x-ratelimit-remaining": "4", "x-ratelimit-reset-after": "1.5" }, "", "delivered", undefined],
  ["discord", 429, {}, '{"retry_after": 64.5}', "retry", 64_500],
  ["discord", 429, { "retry-after": "3600" }, "<html>", "retry", 3_600_000],
  ["json", 503, { "retry-after": "Thu, 01 Jan 1970 00:02:00 GMT" }, "null", "retry", 120_000],
  ["json", 429, { "retry-after": "1e300" }, "", "retry", 86_400_000],
  ["discord", 404, {}, "", "gone", undefined],
  ["discord", 401, {}, "", "gone", undefined],
  ["discord", 400, {}, "", "failed", undefined],
  ["json", 410, {}, "", "gone", undefined],
  ["json", 404, {}, "", "failed", undefined],
  ["json", 307, {}, "", "failed", undefined],
])("a %s webhook's %i with %o and “%s” means %s", (kind, status, headers, body, result, waitMs) => {
  const outcome = outcomeOf({ status, headers, body }, kind, 0);
  expect([outcome.result, outcome.waitMs]).toEqual([result, waitMs]);
});
