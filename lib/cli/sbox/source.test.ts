import { readFile } from "node:fs/promises";
import { describe, expect, test } from "vitest";
import { loneGame } from "@/lib/server/testing/sbox/community";
import { dotnet, dotnetIsMissing } from "@/lib/server/testing/sbox/dotnet";
import { TAXI } from "@/lib/server/testing/sbox/world";
import { sharedIsMissing, sharedPath } from "@/lib/testing/shared";

describe.skipIf(dotnetIsMissing)("the s&box library", () => {
  test("is formatted", () =>
    expect(dotnet("format", "whitespace", "--folder", "--verify-no-changes")).resolves.toBeUndefined());

  test("uses only what has been checked against the engine's whitelist", async () => {
    const checked = (await readFile("sbox/Tests/checked-references.txt", "utf8")).split(/\r?\n/);
    const used = await (await loneGame()).call("References");
    expect(used).toContain("System.Private.CoreLib/System.Guid.NewGuid()");
    expect(used.filter((reference) => !checked.includes(reference))).toEqual([]);
  });

  test("keeps its key from clients and from other game code, and says what is not set", async () => {
    const game = await loneGame();
    expect(await game.call("FlagsOf", "motorpool_key")).toBe("Hidden, Protected");
    expect(await game.call("FlagsOf", "motorpool_url")).toBe("Protected");
    expect(await game.status()).toBe("Motorpool is not connected here.");

    await game.call("Connect");
    expect(await game.status()).toContain("Set motorpool_url");
    expect(await game.call("CanUse", "ada", "taxi", "Use")).toMatchObject({ allowed: false, reason: "NoCopy" });
    await game.call("Set", "motorpool_url", "http://127.0.0.1:8080");
    expect(await game.status()).toContain("Set motorpool_key");

    await game.call("BecomeClient");
    await expect(game.call("Connect")).rejects.toThrow("Only the host");
  });

  test.skipIf(sharedIsMissing)("turns offsets into world positions as the engine does", async () => {
    const { vectors, tolerance } = JSON.parse(await readFile(sharedPath("samples/point-to-world.json"), "utf8"));
    const game = await loneGame();
    for (const { name, position, angles, scale, local, world } of vectors) {
      const vehicle = { ...TAXI, position, scale, angles: [angles.pitch, angles.yaw, angles.roll] };
      const found = await game.call("ToWorld", vehicle, local);
      for (const axis of [0, 1, 2]) expect(Math.abs(found[axis] - world[axis]), name).toBeLessThan(tolerance);
    }
  });
});
