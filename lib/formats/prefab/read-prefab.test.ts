import { describe, expect, test } from "vitest";
import { PREFAB_LIMITS } from "./limits";
import { readPrefab } from "./read-prefab";
import { parsePrefab } from "./syntax";
import { prefabBytes, prefabText, vehicle } from "./testing";

const read = (root?: Record<string, unknown>) => readPrefab(parsePrefab(prefabBytes(root)));
const readText = (text: string) => readPrefab(parsePrefab(Buffer.from(text)));
const withExit = (ExitOffset: unknown) => read({ Components: [vehicle({ ExitOffset })] });
const UNSET = { driverSeatOffset: null, passengerSeatOffset: null, exitOffset: null };
const QUARTER_TURN = "0,0,0.7071068,0.7071068";

describe("offsets", () => {
  test("are read from the one VehicleComponent", () => {
    expect(read()).toMatchObject({
      name: "Café car",
      offsets: { driverSeatOffset: [10, 16, 4], passengerSeatOffset: [10, -16, 4], exitOffset: [0, 64, 0] },
      problem: null,
      warnings: [],
    });
  });

  test.each([["1.5,-2,0"], ["1.5 -2 0"], ["1.5; -2; -0"], ["[1.5, -2, 0]"], ["15E-01,,-2,\t0,"], [[1.5, -2, 0]]])(
    "may be spelt %j",
    (spelling) => expect(withExit(spelling).offsets.exitOffset).toEqual([1.5, -2, 0]),
  );

  test("match in any letter case and namespace, and are null where missing", () => {
    const { offsets } = read({ Components: [{ __type: "VehicleComponent", exitoffset: "1,2,3" }] });
    expect(offsets).toEqual({ ...UNSET, exitOffset: [1, 2, 3] });
  });

  test.each([
    ["1,2", /has 2\.$/],
    ["1,5 2,5 3", /decimals with a point/],
    ["1,,3", /number is missing/],
    ["1,NaN,3", /"NaN" is not a number/],
    ["1,2,1e400", /within 1,000,000 inches/],
    ["(0, 64, 0)", /square brackets or none, and reads this as zero/],
    ["1\t2\t3", /is not a number/],
    [{ x: 1 }, /should be a string of numbers/],
  ])("that are malformed, as %j is, are named with their line and never read as zero", (value, cause) => {
    const { offsets, malformed } = withExit(value);
    expect(offsets).toMatchObject({ driverSeatOffset: [10, 16, 4], exitOffset: null });
    expect(malformed).toEqual([expect.stringMatching(/^ExitOffset on line 8 is /)]);
    expect(malformed[0]).toMatch(cause);
  });

  test("are on any component whose type ends in VehicleComponent, and not on a helper named like one", () => {
    const Components = [{ __type: "Game.FollowVehicleComponent" }, vehicle({ __type: "Game.CarVehicleComponent" })];
    expect(read({ Components }).offsets.exitOffset).toEqual([0, 64, 0]);
  });

  test("that are given twice are refused", () => {
    expect(() => read({ Components: [vehicle({ exitOffset: "1,1,1" })] })).toThrow("twice, on lines 8 and 10");
  });

  test.each([
    [[{ __type: "Game.VehicleComponents.Horn" }], "has no VehicleComponent"],
    [[vehicle(), vehicle()], "has 2 VehicleComponents (lines 5, 11)"],
  ])("are all null without exactly one component", (Components, problem) => {
    expect(read({ Components })).toMatchObject({ offsets: UNSET, problem: expect.stringContaining(problem) });
  });
});

describe("markers", () => {
  test("are resolved through turned and scaled parents, but not through the root", () => {
    const seat = { Name: "DriverSeat", Position: "8,-5,1" };
    const rig = { Name: "Rig", Position: "0,0,4", Rotation: QUARTER_TURN, Scale: "2,3,1", Children: [seat] };
    const { markers } = read({ Position: "500,0,0", Rotation: QUARTER_TURN, Children: [rig] });
    expect(markers).toEqual([{ name: "DriverSeat", kind: "seat", offset: [15, 16, 5] }]);
  });

  test("may be under a rotation of three angles", () => {
    const rig = { Rotation: "90,0,0", Children: [{ Name: "Exit", Position: "10,0,0" }] };
    expect(read({ Children: [rig] }).markers[0]!.offset).toEqual([0, 0, -10]);
  });

  test("are found by reference, and the folder that holds them is not one", () => {
    const to = (go: string) => ({ _type: "gameobject", go });
    const { markers } = read({
      Components: [{ __type: "Chair", SeatPosition: to("A"), ExitPoints: [to("b")], EyePosition: to("c") }],
      Children: [
        { __guid: "a", Name: "one" },
        { Name: "exit", Children: [{ __guid: "b", Name: "two" }] },
        { __guid: "c", Name: "three" },
        { Name: "Driver door" },
      ],
    });
    expect(markers.map(({ name, kind }) => [name, kind])).toEqual([
      ["one", "seat"],
      ["two", "exit"],
    ]);
  });

  test("that are malformed are left out with a warning, and oddities elsewhere do no harm", () => {
    const { markers, warnings } = read({
      Children: [
        { Name: "Lamp", Rotation: "0,0,0,0", Position: "soon" },
        { Name: "Seat", Position: "1,2" },
        { Name: "Exit", Rotation: "0,0,0,0", Position: "1,2,3" },
      ],
    });
    expect(markers).toEqual([{ name: "Exit", kind: "exit", offset: [1, 2, 3] }]);
    expect(warnings).toEqual([expect.stringMatching(/^The marker "Seat" is left out. Position on line \d+/)]);
  });
});

describe("a file", () => {
  test("reads the same with a byte order mark, Windows line ends and comments", () => {
    const saved = `\uFEFF// "ExitOffset": "9,9,9"\n${prefabText()} /* end */\n`.replaceAll("\n", "\r\n");
    expect(readText(saved)).toEqual(read());
  });

  test.each([
    ["empty", " \n", "is empty"],
    ["cut short", prefabText().slice(0, 300), "cut short"],
    ["left with a trailing comma", '{"RootObject": {},\n}', "trailing comma before the bracket on line 2"],
    ["in a merge", '{\n<<<<<<< HEAD\n"RootObject": {}}', "merge conflict on line 2"],
    ["a scene", '{"GameObjects": []}', "a scene, not a prefab"],
    ["other JSON", "{}", "no RootObject"],
    ["a sheet", "plate,level\n", "not a prefab"],
    ["binary", "glTF\x02\0\0\0", "not UTF-8 text"],
    ["too deep", `{"a":${"[".repeat(100_000)}`, "nested more than 200 deep"],
    ["too large", " ".repeat(PREFAB_LIMITS.bytes + 1), "the limit for a prefab is 4 MB"],
  ])("that is %s is refused with the cause", (_, text, cause) => expect(() => readText(text)).toThrow(cause));
});
