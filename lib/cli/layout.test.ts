import { lstat, mkdir, mkdtemp, readdir, readFile, rm, stat, symlink, truncate, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { describe, expect, test as base } from "vitest";
import { BOX_FBX, BOX_MTL, BOX_OBJ, boxGltf, PNG } from "@/lib/formats/model/testing";
import { validateShape } from "@/lib/formats/model/validate-shape";
import { prefabText } from "@/lib/formats/prefab/testing";
import { motorpool } from "@/lib/server/testing/process";

const test = base.extend<{ folder: string; save: (name: string, content: string | Uint8Array) => Promise<string> }>({
  async folder({ task }, use) {
    const folder = await mkdtemp(path.join(tmpdir(), `motorpool-${task.id}-`));
    await use(folder);
    await rm(folder, { recursive: true });
  },
  save: ({ folder }, use) =>
    use(async (name, content) => {
      const file = path.join(folder, name);
      await mkdir(path.dirname(file), { recursive: true });
      await writeFile(file, content, { mode: 0o640 });
      return file;
    }),
});

const run = (...args: string[]) => motorpool(args);
const PREFAB = prefabText({ Children: [{ Name: "Exit", Position: "0,60,0" }] });
const refusal = (cause: string) => ({ status: 2, stdout: "", stderr: expect.stringContaining(cause) });

describe("prefab", () => {
  test("read prints the offsets and the markers", async ({ save }) => {
    const { stdout } = await run("prefab", "read", await save("car.prefab", PREFAB), "--json");
    expect(JSON.parse(stdout)).toEqual({
      driverSeatOffset: [10, 16, 4],
      passengerSeatOffset: [10, -16, 4],
      exitOffset: [0, 64, 0],
      markers: [{ name: "Exit", kind: "exit", offset: [0, 60, 0] }],
    });
  });

  test("write replaces the file whole, through a link, and keeps its permissions", async ({ folder, save }) => {
    const [file, link] = [await save("car.prefab", PREFAB), path.join(folder, "link.prefab")];
    await symlink(file, link);
    const before = await stat(file);
    expect(await run("prefab", "write", link, "--driver", "-5,16,4", "--exit=0,70,0")).toMatchObject({ status: 0 });
    expect(await readFile(file, "utf8")).toBe(PREFAB.replace("10,16,4", "-5,16,4").replace("0,64,0", "0,70,0"));
    const after = await stat(file);
    expect(after.ino).not.toBe(before.ino);
    expect(after.mode).toBe(before.mode);
    expect((await lstat(link)).isSymbolicLink()).toBe(true);
    expect(await readdir(folder)).toEqual(["car.prefab", "link.prefab"]);
  });

  test("write leaves the prefab alone with --out, with nothing to change, and with a bad vector", async ({ save }) => {
    const file = await save("car.prefab", PREFAB);
    const { mtimeMs } = await stat(file);
    await run("prefab", "write", file, "--passenger", "1,2,3", "--out", `${file}.new`);
    expect(await readFile(`${file}.new`, "utf8")).toBe(PREFAB.replace("10,-16,4", "1,2,3"));
    expect((await run("prefab", "write", file, "--exit", "0,64,0")).stdout).toContain("Nothing to change");
    expect(await run("prefab", "write", file, "--driver", "1,2,3", "--exit", "1,2")).toEqual(refusal("three numbers"));
    expect(await stat(file)).toMatchObject({ mtimeMs });
  });

  test("without a VehicleComponent, read gives nulls and write makes no file", async ({ folder, save }) => {
    const file = await save("ball.prefab", prefabText({ Components: [] }));
    const { status, stdout, stderr } = await run("prefab", "read", file, "--json");
    expect([status, JSON.parse(stdout).exitOffset]).toEqual([0, null]);
    expect(stderr).toContain("no VehicleComponent");
    expect(await run("prefab", "write", file, "--exit", "1,2,3", "--out", `${file}.new`)).toEqual(
      refusal("no Vehicle"),
    );
    expect(await readdir(folder)).toEqual(["ball.prefab"]);
  });
});

describe("model", () => {
  test("inspect prints triangles, size and markers", async ({ save }) => {
    const { stdout } = await run("model", "inspect", await save("car.fbx", BOX_FBX), "--json");
    expect(JSON.parse(stdout)).toMatchObject({
      triangles: 12,
      size: [180, 72, 60],
      markers: [{ kind: "seat", offset: [10, 16, 4] }],
    });
  });

  test("convert finds a texture by the end of another machine's path, and writes a shape", async ({ save }) => {
    const model = await save("car.obj", BOX_OBJ);
    await save("car.mtl", BOX_MTL.replace("paint.png", "C:\\Art\\Textures\\Paint.png"));
    await save("textures/paint.png", PNG);
    expect(await run("model", "convert", model, "--out", `${model}.glb`)).toMatchObject({ status: 0, stderr: "" });
    expect(validateShape(await readFile(`${model}.glb`))).toEqual({ triangles: 12, parts: 1 });
  });

  test("a file's references never lead out of its folder", async ({ save }) => {
    const { text, buffer } = await boxGltf();
    await save("car.bin", buffer.bytes);
    const model = await save("inner/car.gltf", text.replace("car.bin", "../car.bin"));
    expect(await run("model", "inspect", model)).toEqual(refusal("needs car.bin, which is missing"));
  });

  test("a file that is too large is refused by its size", async ({ save }) => {
    const model = await save("car.glb", "");
    await truncate(model, 3 * 2 ** 30);
    expect(await run("model", "inspect", model)).toEqual(refusal("car.glb is 3072 MB, and the limit is 64 MB"));
  });
});

describe("layout check", () => {
  test("exits 1 when a check fails, and prints the value that mends it", async ({ save }) => {
    const { status, stdout } = await run(
      "layout",
      "check",
      await save("car.prefab", PREFAB.replace("0,64,0", "0,40,0")),
    );
    expect(status).toBe(1);
    expect(stdout).toMatch(
      /FAIL +A player at the exit would be 7.4 in into.*\n +To mend it, set ExitOffset to 0,47.4,0/,
    );
  });

  test("exits 0 on warnings, and checks against a model at the length given", async ({ save }) => {
    const check = ["layout", "check", await save("car.prefab", PREFAB), "--model", await save("car.fbx", BOX_FBX)];
    const [warned, failed] = [await run(...check, "--json"), await run(...check, "--length", "300", "--json")];
    expect([warned.status, JSON.parse(warned.stdout).verdict]).toEqual([0, "warn"]);
    expect([failed.status, JSON.parse(failed.stdout).verdict]).toEqual([1, "fail"]);
  });

  test("exits 2 when it cannot check", async ({ folder }) => {
    expect(await run("layout", "check", path.join(folder, "car.prefab"))).toEqual(refusal("There is no file"));
  });
});
