import { mkdir, mkdtemp, readFile, rename, rm, symlink, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { afterAll, describe, expect, test } from "vitest";
import { connect } from "@/lib/api/connect";
import { collider, instance, prefabOf, renderer, vehicle } from "@/lib/formats/prefab/testing";
import { boxesObj, list, node, vmdl } from "@/lib/formats/vmdl/testing";
import { newDatabase } from "@/lib/server/testing/app";
import { addStaff, motorpool, startServer } from "@/lib/server/testing/process";
import { sharedIsMissing, sharedPath } from "@/lib/testing/shared";

const scratch = await mkdtemp(path.join(tmpdir(), "motorpool-project-"));
afterAll(() => rm(scratch, { recursive: true }));

const model = (import_scale = 1) =>
  vmdl(list("RenderMeshList", node("RenderMeshFile", { filename: "cars/car.obj", import_scale })));
const car = (offsets = {}) =>
  prefabOf({ Components: [renderer("cars/car.vmdl"), vehicle({ __guid: "seats", ...offsets })] });

async function projectWith(files: Record<string, string>) {
  const root = await mkdtemp(path.join(scratch, "game-"));
  const at = (name: string) => path.join(root, "Assets", name);
  async function save(name: string, text: string) {
    await mkdir(path.dirname(at(name)), { recursive: true });
    await writeFile(at(name), text);
  }
  const all = {
    "../game.sbproj": "{}",
    "cars/car.vmdl": model(),
    "cars/car.obj": boxesObj({
      body: [
        [
          [-90, -36, 0],
          [90, 36, 70],
        ],
      ],
    }),
    ...files,
  };
  for (const [name, text] of Object.entries(all)) await save(name, text);
  return { root, at, save, read: (name: string) => readFile(at(name), "utf8") };
}

test.skipIf(sharedIsMissing)(
  "inspect gives the sample project's bounds, and check finds its exit inside the car",
  async () => {
    for (const [file, floor] of [
      ["vehicles/police/police_body.vmdl", 6.2],
      ["prefabs/police.prefab", -0.01],
    ]) {
      const { stdout } = await motorpool(["model", "inspect", sharedPath("samples/project/Assets", file), "--json"]);
      const near = (corner) => corner.map((inches) => expect.closeTo(inches, 1));
      expect(JSON.parse(stdout).bounds).toEqual({ min: near([-94.47, -41.9, floor]), max: near([93.15, 41.9, 82.52]) });
    }
    const { status, stdout } = await motorpool(["project", "check", sharedPath("samples/project")]);
    expect(status).toBe(1);
    expect(stdout).toMatch(
      /FAIL +Assets\/prefabs\/police.prefab\n +A player at the exit .*\n +To mend it, set ExitOffset/,
    );
  },
);

test("check exits 0, 1 or 2 by its worst vehicle, and never passes a folder that has none", async () => {
  const { root, at, save } = await projectWith({ "good/van.prefab": car() });
  const check = async (folder = root) => {
    const { status, stdout } = await motorpool(["project", "check", folder, "--json"]);
    return [status, ...(stdout ? JSON.parse(stdout).vehicles.map(({ verdict }) => verdict) : [])];
  };
  await save("tight.prefab", car({ ExitOffset: "0,40,0" }));
  expect(await check()).toEqual([1, "pass", "fail"]);
  await save("torn.prefab", car().slice(0, -20));
  expect(await check()).toEqual([2, "pass", "fail", null]);
  expect(await check(at("good"))).toEqual([0, "pass"]);
  expect(await check(at("cars"))).toEqual([2]);
});

test("references never leave the project, by dots or by a link", async () => {
  const outside = await projectWith({});
  const escapes = [
    `../../${path.basename(outside.root)}/Assets/cars/car.vmdl`,
    outside.at("cars/car.vmdl"),
    "link/car.vmdl",
  ];
  const { at } = await projectWith({
    "van.prefab": prefabOf({ Components: [collider(), ...escapes.map((name) => renderer(name))] }),
  });
  await symlink(outside.at("cars"), at("link"));
  const { stdout, stderr } = await motorpool(["model", "inspect", at("van.prefab"), "--json"]);
  expect(JSON.parse(stdout).bounds).toBeNull();
  expect(stderr.match(/is not in the project/g)).toHaveLength(3);
});

test("an older project is found by its .addon, and with no project a guess at a file is told", async () => {
  const { root, at, save } = await projectWith({});
  const inspect = () => motorpool(["model", "inspect", path.join(root, "cars/car.vmdl")]);
  await rename(at("cars"), path.join(root, "cars"));
  await rm(path.join(root, "game.sbproj"));
  expect((await inspect()).stderr).toContain("car.obj is taken for cars/car.obj");
  await save("../.addon", "{}");
  expect(await inspect()).toMatchObject({ status: 0, stderr: expect.not.stringContaining("is taken for") });
});

test("writing to a variant says which file decided the offset", async () => {
  const { at, read } = await projectWith({ "van.prefab": car(), "taxi.prefab": prefabOf(instance("van.prefab")) });
  const { stdout } = await motorpool(["prefab", "write", at("taxi.prefab"), "--exit", "0,70,0"]);
  expect(stdout).toContain("Wrote Assets/van.prefab, from which");
  await motorpool(["prefab", "write", at("taxi.prefab"), "--exit", "0,80,0", "--override"]);
  expect(await read("van.prefab")).toBe(car({ ExitOffset: "0,70,0" }));
  expect((await motorpool(["prefab", "read", at("taxi.prefab")])).stdout).toContain("0,80,0");
});

describe("with a server", async () => {
  const server = await startServer(await newDatabase());
  afterAll(() => server.stop());
  const api = connect({ origin: server.url, headers: { cookie: await addStaff(server, "designer") } });
  const { token } = await api.tokens.create({ name: "CI" });
  const sync = (...args: string[]) => motorpool(["project", ...args, "--url", server.url], { MOTORPOOL_TOKEN: token });
  const named = async (search: string) => api.models.get({ id: (await api.models.list({ search })).items[0].id });
  async function publish(name: string, offsets) {
    const { id, layout, published } = await named(name);
    await api.models.publish({
      id,
      baseRevision: published.number,
      layout: { ...layout, offsets: { ...layout.offsets, ...offsets } },
    });
  }

  test("push adds models, publishes what passes, follows the project, and changes nothing in a dry run", async () => {
    const { root, save } = await projectWith({ "bus.prefab": car(), "wreck.prefab": car({ ExitOffset: "0,0,0" }) });
    expect((await sync("push", root, "--dry-run")).stdout).toContain("Would publish revision 1 of Bus");
    expect((await api.models.list({})).items).toEqual([]);

    expect(await sync("push", root)).toMatchObject({ status: 0, stdout: expect.stringContaining("2 added") });
    expect(await named("Bus")).toMatchObject({
      prefabPath: "bus.prefab",
      prefabDiffers: false,
      published: { number: 1 },
    });
    expect(await named("Wreck")).toMatchObject({ published: null, unpublishedVerdict: "fail" });
    expect((await sync("push", root)).stdout).toContain("1 same, 1 kept");

    await save("bus.prefab", car({ ExitOffset: "0,70,0" }));
    await save("cars/car.vmdl", model(1.1));
    await sync("push", root);
    const { layout, published } = await named("Bus");
    expect([published.number, layout.offsets.exitOffset, layout.appearance.body.boxes[0].size[0]]).toEqual([
      2,
      [0, 70, 0],
      198,
    ]);
  });

  test("push keeps a designer's offsets, and pull writes them without moving any other vehicle", async () => {
    const files = {
      "van.prefab": car(),
      "taxi.prefab": prefabOf(instance("van.prefab")),
      "cab.prefab": prefabOf(instance("van.prefab")),
    };
    const { root, read, save } = await projectWith(files);
    await sync("push", root);
    await publish("Van", { exitOffset: [0, 70, 0] });
    await publish("Cab", { exitOffset: [0, 70, 0] });
    expect((await named("Van")).prefabDiffers).toBe(true);
    expect((await sync("push", root)).stdout).toContain("Revision 2 has another ExitOffset");

    expect((await sync("pull", root, "--dry-run")).stdout).toContain("ExitOffset: 0,64,0 → 0,70,0");
    expect(await read("van.prefab")).toBe(car());
    expect((await sync("pull", root)).status).toBe(0);
    expect(await read("van.prefab")).toBe(car({ ExitOffset: "0,70,0" }));
    expect(await read("cab.prefab")).toBe(files["cab.prefab"]);
    expect(await read("taxi.prefab")).toContain('"Value": "0,64,0"');
    expect((await named("Van")).prefabDiffers).toBe(false);

    // As from a branch that lacks the pull.
    await save("van.prefab", car());
    await sync("push", root);
    expect((await named("Van")).layout.offsets.exitOffset).toEqual([0, 70, 0]);
  });

  test("a model that was there before is linked, and its shape is swapped only when asked", async () => {
    const { root } = await projectWith({ "hearse.prefab": car() });
    const { layout } = await named("Van");
    const appearance = {
      ...layout.appearance,
      shapeId: null,
      body: { boxes: [{ center: [0, 0, 35], size: [100, 60, 70] }] },
    };
    const { id } = await api.models.create({ name: "Hearse" });
    await api.models.publish({ id, baseRevision: 0, layout: { appearance, offsets: layout.offsets } });
    for (const status of ["linked", "kept"]) {
      expect((await sync("push", root)).stdout).toMatch(
        new RegExp(`^${status} .*\\n.*is 100 × 60 × 70 in, and the project's 180 × 72 × 70 in`),
      );
    }
    expect((await named("Hearse")).layout.appearance).toEqual(appearance);
    await sync("push", root, "--force");
    expect((await named("Hearse")).layout.appearance.shapeId).not.toBeNull();
  });
});
