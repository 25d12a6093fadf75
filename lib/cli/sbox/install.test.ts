import { existsSync } from "node:fs";
import { mkdir, mkdtemp, readFile, writeFile } from "node:fs/promises";
import path from "node:path";
import { expect, inject, test } from "vitest";
import { motorpool } from "@/lib/server/testing/process";
import { installLibrary } from "./install";

async function folderWith(files) {
  const folder = await mkdtemp(path.join(inject("scratch"), "sbox-"));
  for (const [name, text] of Object.entries(files)) {
    await mkdir(path.dirname(path.join(folder, name)), { recursive: true });
    await writeFile(path.join(folder, name), text);
  }
  return folder;
}

const FIRST = { "motorpool.sbproj": "{}", "Code/Kept.cs": "one\n", "Code/Old.cs": "old\n" };
const SECOND = { "motorpool.sbproj": "{}", "Code/Kept.cs": "two\n", "Code/New.cs": "new\n" };

async function installed() {
  const game = await folderWith({ "game.sbproj": "{}" });
  const { folder } = await installLibrary(game, await folderWith(FIRST));
  const at = (name) => path.join(folder, name);
  const upgrade = async () => installLibrary(game, await folderWith(SECOND));
  return { at, upgrade, read: (name) => readFile(at(name), "utf8") };
}

test("the command writes the library, and changes nothing the second time", async () => {
  const game = await folderWith({ ".sbproj": "{}" });
  expect((await motorpool(["sbox", "install", game])).stdout).toContain("Wrote the library");
  for (const name of ["motorpool.sbproj", "README.md", "Code/Core/Link.cs", "Example/ApplejackAdapter.cs"])
    expect(await readFile(`${game}/Libraries/Motorpool/${name}`)).toEqual(await readFile(`sbox/Motorpool/${name}`));
  expect((await motorpool(["sbox", "install", game])).stdout).toContain("is up to date");
});

test("an upgrade replaces and removes our files, and leaves the developer's and the editor's", async () => {
  const { at, upgrade, read } = await installed();
  await writeFile(at("Code/Kept.cs"), "\uFEFFone\r\n");
  await writeFile(at("Code/Mine.cs"), "mine");
  await writeFile(at("motorpool.sbproj"), '{"Title": "Saved"}');

  expect(await upgrade()).toMatchObject({ changed: true });
  expect(await Promise.all(["Code/Kept.cs", "Code/New.cs", "Code/Mine.cs", "motorpool.sbproj"].map(read))).toEqual([
    "two\n",
    "new\n",
    "mine",
    '{"Title": "Saved"}',
  ]);
  expect(existsSync(at("Code/Old.cs"))).toBe(false);
  expect(await upgrade()).toMatchObject({ changed: false });
});

test.each(["Code/Kept.cs", "Code/Old.cs", "Code/New.cs", "installed.json"])(
  "another's text in %s stops an upgrade before it writes",
  async (name) => {
    const { at, upgrade, read } = await installed();
    await writeFile(at(name), "edited");
    await expect(upgrade()).rejects.toThrow(at(name));
    expect(await read(name)).toBe("edited");
    expect(await read("Code/Kept.cs")).not.toBe("two\n");
    expect(existsSync(at("Code/Old.cs"))).toBe(true);
  },
);

test("an interrupted upgrade can be repeated", async () => {
  const { at, upgrade, read } = await installed();
  await writeFile(at("Code/Kept.cs"), "two\n");
  await upgrade();
  expect(await read("Code/New.cs")).toBe("new\n");
});

test("another library of the same name, and a folder that is no project, are refused", async () => {
  const game = await folderWith({ ".sbproj": "{}", "Libraries/Motorpool/theirs.sbproj": "{}" });
  await expect(installLibrary(game)).rejects.toThrow("theirs.sbproj");
  await expect(installLibrary(`${game}/Libraries`)).rejects.toThrow("has no .sbproj");
  await expect(installLibrary(`${game}/nowhere`)).rejects.toThrow("There is no folder");
});
