import { expect, test } from "vitest";
import { inHours } from "@/lib/server/testing/fleet";
import { Community, eventually } from "@/lib/server/testing/sbox/community";
import { dotnetIsMissing } from "@/lib/server/testing/sbox/dotnet";
import { GROUND, TAXI_BODY, world } from "@/lib/server/testing/sbox/world";

const PEOPLE = ["ada", "bo", "cy", "di"];

test.skipIf(dotnetIsMissing)(
  "a week of a community reaches the dashboard through the s&box library",
  async (context) => {
    const community = await Community.open(context);
    const { api, host, proxy } = community;
    const play = async (kind, fields) =>
      expect(await community.record(kind, fields)).toMatchObject({ outcome: "Waiting" });
    const buy = (buyer, vehicleId, seller, price) => community.game.call("Buy", buyer, vehicleId, seller, price);

    async function driversBy(ask, vehicleId) {
      const answers = await Promise.all(PEOPLE.map((characterId) => ask(characterId, vehicleId)));
      return PEOPLE.filter((_, index) => answers[index].allowed);
    }
    const inGame = (characterId, vehicleId) => community.game.call("CanUse", characterId, vehicleId, "Drive");
    const onDashboard = (characterId, vehicleId) => api.access.explain({ characterId, vehicleId, level: "Drive" });
    async function expectDrivers(drivers, ask) {
      for (const [id, who] of Object.entries(drivers)) expect(await driversBy(ask, id), id).toEqual(who);
    }
    /** The game knows at once, and the dashboard and the game agree once the outbox is empty. */
    async function endDay(drivers) {
      await expectDrivers(drivers, inGame);
      await community.synced();
      await expectDrivers(drivers, onDashboard);
      await expectDrivers(drivers, inGame);
    }

    // Monday: the game uploads what it has, in more rows than one request takes.
    const extras = Array.from({ length: 1100 }, (_, n) => ({ id: `extra-${n}`, name: `Extra ${n}` }));
    await play("upload-characters", { rows: [...extras, { id: "di", name: "Di", steamId: "76561190000000001" }] });
    await play("upload-group", { groupId: "police", name: "Police", members: ["di"] });
    await play("upload-vehicles", {
      rows: [
        { id: "cruiser", plate: "PD-1", model: "Sedan", ownerGroupId: "police" },
        { id: "van/1", plate: "VAN-1", model: "Van" },
      ],
    });
    await play("upload-grants", { rows: [{ vehicleId: "van/1", groupId: "police", level: "Drive" }] });
    await community.synced();
    await endDay({ taxi: ["ada"], cruiser: ["di"], "van/1": ["di"] });
    expect(await api.characters.get({ id: "di" })).toMatchObject({ steamId: "76561190000000001" });
    expect(await api.characters.get({ id: "extra-0" })).toMatchObject({ name: "Extra 0" });
    expect(await community.log()).toMatch(/van\/1: .*no model called Van/);

    // Tuesday: Ada lends two keys, and takes one back.
    const until = inHours(48);
    await play("lend-key", { vehicleId: "taxi", characterId: "bo", level: "Drive", until, by: "ada" });
    await play("lend-key", { vehicleId: "taxi", characterId: "cy", level: "Drive", by: "ada" });
    await play("return-key", { vehicleId: "taxi", characterId: "cy", by: "ada" });
    await endDay({ taxi: ["ada", "bo"] });
    expect((await api.grants.list({ vehicleId: "taxi" })).items).toMatchObject([{ expiresAt: until }]);

    // Wednesday: the police recruit Cy and let Di go, and Cy impounds the taxi.
    await play("add-member", { groupId: "police", characterId: "cy" });
    await play("remove-member", { groupId: "police", characterId: "di" });
    await play("save-group", { groupId: "police", name: "City police" });
    await play("impound-vehicle", { vehicleId: "taxi", reason: "Parked on the pier", by: "cy" });
    expect(await buy("di", "taxi", { characterId: "ada" }, 900)).toBe("This vehicle is impounded.");
    await endDay({ taxi: [], cruiser: ["cy"], "van/1": ["cy"] });
    expect((await api.groups.list({})).items).toMatchObject([{ name: "City police", memberCount: 1 }]);
    expect(await api.vehicles.get({ id: "taxi" })).toMatchObject({
      owner: { id: "ada" },
      impound: { reason: "Parked on the pier", impoundedBy: "Cy on Main server" },
    });
    expect(await api.vehicles.get({ id: "cruiser" })).toMatchObject({
      owner: null,
      ownerGroup: { name: "City police" },
    });

    // Thursday: it is released with its keys. Ada changes the locks and the plate.
    await play("release-vehicle", { vehicleId: "taxi", by: "cy" });
    await endDay({ taxi: ["ada", "bo"] });
    await play("change-locks", { vehicleId: "taxi", by: "ada" });
    await play("change-plate", { vehicleId: "taxi", plate: "ADA-1", by: "ada" });
    await endDay({ taxi: ["ada"] });
    expect(await api.vehicles.get({ id: "taxi" })).toMatchObject({ plate: "ADA-1" });

    // Friday: the game loses Motorpool, sells on, and crashes. An admin gives away a van that the game has sold.
    await community.saved();
    proxy.cut();
    await play("add-vehicle", { vehicleId: "coupe", plate: "CP-1", model: "Sedan", owner: {} });
    expect(await buy("bo", "coupe", {}, 12_345)).toBeNull();
    expect(await buy("cy", "coupe", {}, 12_345)).toBe("This vehicle has another owner.");
    expect(await buy("di", "van/1", {}, 500)).toBeNull();
    await api.vehicles.transfer({ id: "van/1", ownerId: "ada", expectedOwnerId: null });
    await community.startGame();
    await expectDrivers({ coupe: ["bo"], "van/1": ["di"] }, inGame);
    const payments = async () => (await community.game.call("Payments")).map(({ buyer, state }) => `${buyer} ${state}`);
    expect(await payments()).toEqual(["di refunded", "bo held", "cy refunded", "di held"]);

    // Saturday: Motorpool is back, and the dealership settles.
    proxy.mend();
    await community.synced();
    await endDay({ coupe: ["bo"], "van/1": ["ada"] });
    expect(await payments()).toEqual(["di refunded", "bo paid", "cy refunded", "di refunded"]);
    expect((await api.audit.list({ vehicleId: "coupe" })).items[0]).toMatchObject({ after: { price: 12_345 } });

    // Sunday: Ada parks against a wall, and support gets her out. The police disband, and Bo leaves for good.
    const wall = { min: [-500, 40, 0], max: [500, 80, 200] };
    await community.game.call(
      "Arrange",
      world({ solids: [GROUND, TAXI_BODY, wall], exitRefusals: { ada: "blocked" } }),
    );
    const queue = async () => (await api.desk.board()).hosts[0].queue;
    await eventually(async () => expect(await queue()).toMatchObject([{ code: "exit-blocked" }]));
    const { id } = await api.desk.rescue({ hostId: host.id, characterId: "ada", reason: "Against a wall" });
    await eventually(async () => expect(await api.desk.getRescue({ id })).toMatchObject({ status: "confirmed" }));
    await eventually(async () => expect(await queue()).toEqual([]));

    await play("sell-vehicle", { vehicleId: "cruiser", seller: { groupId: "police" }, buyer: { characterId: "di" } });
    await play("remove-group", { groupId: "police" });
    await play("remove-character", { characterId: "bo" });
    await play("remove-vehicle", { vehicleId: "van/1" });
    await play("save-character", { characterId: "di", name: "Di Marsh" });
    await endDay({ taxi: ["ada"], cruiser: ["di"], coupe: [], "van/1": [] });
    expect((await api.groups.list({})).items).toEqual([]);
    expect(await api.characters.get({ id: "di" })).toMatchObject({ name: "Di Marsh" });
    const refused = (await community.game.call("Settled")).filter(({ outcome }) => outcome === "Refused");
    expect(refused).toMatchObject([{ change: { kind: "sell-vehicle", vehicleId: "van/1" } }]);

    // The audit log has the whole week, once and in order, with who did what.
    const { items } = await api.audit.list({ actorId: host.id, limit: 100 });
    const told = items.map(({ actor, action }) => `${actor.replace(/( on )?Main server$/, "")} ${action}`.trim());
    expect(told.reverse()).toEqual([
      ...[...Array(3).fill("character.upload"), "group.create", "vehicle.upload", "grant.bulk-give"],
      ...["Ada grant.give", "Ada grant.give", "Ada grant.revoke"],
      ...["group.add-members", "group.remove-members", "group.update", "Cy vehicle.impound"],
      ...["Cy vehicle.release-impound", "Ada vehicle.change-locks", "Ada vehicle.update"],
      ...["vehicle.upload", "vehicle.transfer"],
      ...["vehicle.transfer", "group.remove", "character.remove", "vehicle.remove", "character.upload"],
    ]);
  },
);
