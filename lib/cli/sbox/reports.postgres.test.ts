import { describe, expect, test } from "vitest";
import { OFFSETS } from "@/lib/diagnosis/testing";
import { publishLayout } from "@/lib/server/testing/fleet";
import { Community, eventually } from "@/lib/server/testing/sbox/community";
import { dotnetIsMissing } from "@/lib/server/testing/sbox/dotnet";
import { ADA, GROUND, TAXI, TAXI_BODY, world } from "@/lib/server/testing/sbox/world";

/** Resolves once Motorpool has taken a report of this world. */
async function arrange({ game, proxy }, differences) {
  await game.call("Arrange", world(differences));
  const from = proxy.seen(/reports/).length + 1;
  const taken = await eventually(() => {
    const exchange = proxy.seen(/reports/)[from];
    expect(exchange.answer).toBeDefined();
    return exchange;
  });
  expect(taken.status, taken.answer).toBe(200);
  return JSON.parse(taken.body);
}

/** Resolves to how it ended, and to what the game was made to do. */
async function rescue({ api, game, host }, order = {}) {
  const before = (await game.call("Calls")).length;
  const { id } = await api.desk.rescue({ hostId: host.id, characterId: "ada", reason: "Stuck", ...order });
  await eventually(async () => expect((await api.desk.getRescue({ id })).status).toMatch(/confirmed|failed/));
  return { ...(await api.desk.getRescue({ id })), calls: (await game.call("Calls")).slice(before) };
}

const FREED = { call: "FreeSeat", vehicleId: "taxi", seat: "Driver" };

// They spend most of their time waiting.
describe.skipIf(dotnetIsMissing).concurrent("the s&box library", () => {
  test("reports every fact that the game gives, within Motorpool's limits", async (context) => {
    const community = await Community.open(context);
    const facts = { name: "Ada", state: "Exiting", stateSince: 90, input: { pawn: false, vehicle: true } };
    const ada = { ...ADA, ...facts, condition: "unconscious", pawn: { ...ADA.pawn, seat: "Driver" } };
    const bo = { id: "bo", connected: true, pawn: { position: [0, 0, -9e9], parent: null }, isInVehicle: false };
    const taxi = { ...TAXI, scale: [1, 2, 1], suspended: false };
    const sent = await arrange(community, {
      characters: [ada, { ...bo, footing: "below-ground", name: "B\0o".repeat(200) }, { ...bo, id: "cy" }],
      vehicles: [taxi],
      exitRefusals: { ada: "blocked", bo: "none" },
    });

    const inspect = (characterId) => community.api.desk.inspect({ hostId: community.host.id, characterId });
    expect((await inspect("ada")).report).toMatchObject({
      time: 100,
      settings: { enterDuration: 1, exitDuration: 0.5, spawnDuration: 12 },
      characters: [{ ...ada, exitRefusal: { reason: "blocked", at: 99 } }],
      vehicles: [taxi],
    });
    expect((await inspect("bo")).report.characters).toMatchObject([
      { footing: "below-ground", pawn: { position: [0, 0, -1e6] } },
    ]);
    expect(sent.characters.slice(1).map(({ exitRefusal }) => exitRefusal)).toEqual([null, undefined]);

    const parked = Array.from({ length: 1500 }, (_, n) => ({ ...TAXI, id: `é${n}`.padEnd(128, "é"), driver: null }));
    const crowded = await arrange(community, { vehicles: [...parked, TAXI] });
    expect(crowded.vehicles[0].id).toBe("taxi");
    expect(crowded.vehicles.length).toBeGreaterThan(100);
  });

  test("rescues to clear ground, and never through a wall", async (context) => {
    const community = await Community.open(context);
    const rescueFrom = async (differences) => {
      await arrange(community, differences);
      return rescue(community);
    };
    const placedAt = (x, y) => ({ call: "PlaceOnFoot", characterId: "ada", position: [x, y, 0.25] });

    expect(await rescueFrom()).toMatchObject({ status: "confirmed", calls: [FREED, placedAt(0, 64)] });

    const wall = { min: [-500, 40, 0], max: [500, 44, 200] };
    expect((await rescueFrom({ solids: [GROUND, TAXI_BODY, wall] })).calls).toEqual([FREED, placedAt(0, -48)]);

    const landslide = { min: [-400, -400, 0], max: [400, 400, 300] };
    expect((await rescueFrom({ solids: [GROUND, landslide] })).calls).toEqual([FREED, placedAt(-1000, 0)]);

    const fallen = {
      ...ADA,
      pawn: { position: [0, 0, -900], parent: null },
      isInVehicle: false,
      footing: "below-ground",
    };
    expect((await rescueFrom({ characters: [fallen], vehicles: [] })).calls).toEqual([placedAt(-1000, 0)]);

    const inLift = { ...ADA, pawn: { position: [300, 0, 0], parent: "lift" }, isInVehicle: false };
    expect((await rescueFrom({ characters: [inLift], vehicles: [] })).calls).toEqual([placedAt(300, 0)]);

    expect(await rescueFrom({ characters: [] })).toMatchObject({ status: "confirmed", calls: [FREED] });

    expect((await rescueFrom({ hasOwnRescue: true })).calls).toEqual([FREED, placedAt(7, 7)]);

    const nowhere = await rescueFrom({ solids: [] });
    expect(nowhere).toMatchObject({ status: "failed", calls: [] });
    expect(nowhere.detail).toContain("no clear ground");

    await arrange(community, { characters: [] });
    const freed = await rescue(community, { seat: { vehicle: "taxi", seat: "Driver" } });
    expect(freed).toMatchObject({ kind: "free-seat", status: "confirmed", calls: [FREED] });
  });

  test("carries out a command once, and refuses one that throws, is late or is out of date", async (context) => {
    const community = await Community.open(context);
    const { proxy } = community;
    await arrange(community, { throws: "The seat is jammed." });

    // The command comes three more times, as it would if Motorpool had not taken the acknowledgement.
    let repeats = 3;
    proxy.fault = ({ body }) =>
      body.includes('"refused"') &&
      repeats-- > 0 &&
      new Response(proxy.exchanges.find(({ answer }) => answer?.includes('"rescue"')).answer);
    const thrown = await rescue(community);
    expect(thrown).toMatchObject({ status: "failed", calls: [FREED] });
    expect(thrown.detail).toContain("The seat is jammed.");
    expect(repeats).toBeLessThan(0);

    await arrange(community);
    for (const [from, to, detail] of [
      [/"expiresIn":[\d.]+/, '"expiresIn":0', "too late"],
      [/"bootId":"/, '"bootId":"earlier-', "restarted"],
      [/"attachedTo":"taxi"/, '"attachedTo":null', "moved"],
      [/"seat":"Driver"/, '"seat":"Passenger"', "moved"],
    ]) {
      proxy.rewrite = ({ answer }) => answer.replace(from, to);
      expect(await rescue(community)).toMatchObject({ calls: [], detail: expect.stringContaining(detail) });
    }
  });

  test("applies published offsets, also to a vehicle that spawns while Motorpool is down", async (context) => {
    const community = await Community.open(context);
    const { api, game, proxy } = community;
    const unpublished = { ...TAXI, offsets: { ...OFFSETS, exitOffset: [1, 2, 3] } };
    const applied = { call: "ApplyOffsets", vehicleId: "taxi", offsets: OFFSETS };
    await arrange(community, { vehicles: [unpublished] });
    await publishLayout(api, (await api.vehicles.get({ id: "taxi" })).model.id);
    await community.synced();
    await eventually(async () => expect(await game.call("Calls")).toEqual([applied]));

    proxy.cut();
    await game.call("Arrange", world({ vehicles: [unpublished] }));
    await eventually(async () => expect(await game.call("Calls")).toEqual([applied, applied]));
  });
});
