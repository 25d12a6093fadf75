import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { satisfies, subset } from "semver";
import { expect, test } from "vitest";

const { engines } = JSON.parse(readFileSync("package.json", "utf8"));
const { packages } = JSON.parse(readFileSync("package-lock.json", "utf8"));

/** They ask for Node 22. The first belongs to `prisma dev`, which is never run, and the second to knip. */
const NOT_IN_THE_PRODUCT = /\/(@prisma\/streams-local|strip-json-comments)$/;

test("every dependency accepts every Node that Motorpool does", () => {
  // An optional one is left out where it does not fit.
  const required = Object.entries(packages).filter(
    ([name, { optional }]) => !optional && !NOT_IN_THE_PRODUCT.test(name),
  );
  const ranges = required.flatMap(([name, { engines }]) => (engines?.node ? [[name, engines.node]] : []));
  expect(ranges.map(([name]) => name)).toContain("node_modules/@prisma/client");
  expect(ranges.filter(([, range]) => !subset(engines.node, range))).toEqual([]);
});

test.each(["18.20.8", "20.19.5", "20.20.0", "21.7.3", "22.12.0", "22.13.0", "23.11.0", "24.0.0", "25.1.0"])(
  "the start on Node %s follows engines",
  (version) => {
    const pretend = `data:text/javascript,Object.defineProperty(process.versions, "node", { value: "${version}" })`;
    const fits = satisfies(version, engines.node);
    const script = fits ? "bin/check-node.js" : "bin/motorpool.js";
    expect(spawnSync(process.execPath, ["--import", pretend, script], { encoding: "utf8" })).toMatchObject(
      fits
        ? { status: 0, stderr: "" }
        : { status: 2, stderr: expect.stringContaining(`This is Node ${version}. Motorpool runs on Node 20 (from`) },
    );
  },
);
