import { describe, expect, test } from "vitest";
import { startDesk } from "@/lib/server/hosts/desk/start";
import { Community, eventually } from "@/lib/server/testing/sbox/community";
import { dotnetIsMissing } from "@/lib/server/testing/sbox/dotnet";
import { ADA, world } from "@/lib/server/testing/sbox/world";

const told = ({ game }, who = "ada") => game.call("ToldTo", who);
const isTold = (community, text, who = "ada") =>
  eventually(async () => expect((await told(community, who)).at(-1)).toContain(text));
const callsOf = async ({ api }, characterId = "ada") => (await api.desk.history({ characterId })).calls;

describe.skipIf(dotnetIsMissing).concurrent("/stuck in the s&box library", () => {
  test("arrives once through lost answers, and tells the player only what is so", async (context) => {
    const community = await Community.open(context);
    const { api, game, proxy } = community;
    await game.call("Arrange", world());
    proxy.fault = ({ call, body }) => /reports/.test(call) && body.includes("jammed") && "lose";
    await game.call("Stuck", "ada", "The door is jammed 🚕");
    await isTold(community, "may not have got through");
    proxy.mend();
    await isTold(community, "was received");

    await game.call("Stuck", "ada", "Hello?");
    const [call, ...others] = await callsOf(community);
    expect([call.text, others]).toEqual(["The door is jammed 🚕", []]);
    await api.calls.see({ id: call.id });
    await isTold(community, "have been told");
    await api.calls.close({ id: call.id });
    await isTold(community, "have closed");
    expect(await told(community)).toEqual([
      "Sending your call for help.",
      "Your call for help may not have got through. The game keeps trying.",
      "Your call for help was received, and is waiting for staff.",
      expect.stringMatching(/^You can call again in \d+ s\.$/),
      "Staff have been told of your call for help.",
      "Staff have closed your call for help.",
    ]);
    await eventually(() => expect(JSON.parse(proxy.seen(/reports/).at(-1).body).calls).toEqual([]));
  });

  test("gets a player under the map rescued by a rule, while a crowd that only calls stays put", async (context) => {
    const community = await Community.open(context);
    const { api, game, host, motorpool } = community;
    context.onTestFinished(await startDesk(motorpool.app));
    await api.rules.set({ hostId: host.id, code: "unsafe-position", mode: "asked" });
    const onFoot = (id, position, footing) => ({
      ...ADA,
      id,
      pawn: { position, parent: null },
      isInVehicle: false,
      footing,
    });
    const crowd = Array.from({ length: 40 }, (_, index) => onFoot(`caller-${index}`, [index * 50, 500, 0], "clear"));
    const characters = [...crowd, onFoot("ada", [0, 0, -900], "below-ground")];
    await game.call("Arrange", world({ characters, vehicles: [] }));
    for (const { id } of characters) await game.call("Stuck", id, "");

    await isTold(community, "You have been rescued.");
    for (const { id } of crowd) await isTold(community, "was received", id);
    expect(await game.call("Calls")).toEqual([{ call: "PlaceOnFoot", characterId: "ada", position: [-1000, 0, 0.25] }]);
  });
});
