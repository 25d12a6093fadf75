import { writeFile } from "node:fs/promises";
import path from "node:path";
import { afterAll, expect, inject, test } from "vitest";
import { connect } from "@/lib/api/connect";
import { newDatabase } from "@/lib/server/testing/app";
import { smallFleet } from "@/lib/server/testing/fleet";
import { addStaff, motorpool, startServer } from "@/lib/server/testing/process";

const environment = await newDatabase();
const server = await startServer(environment);
afterAll(() => server.stop());
const api = connect({ origin: server.url, headers: { cookie: await addStaff(server) } });

test("a dry run lists the losses and every change, and its fingerprint imports just that", async () => {
  const { vehicleId, plate, owner, ada, bo, grant, holders } = await smallFleet(api);
  const file = path.join(inject("scratch"), "western.csv");
  const others = Array.from({ length: 250 }, (_, index) => `new-${index};;grün`);
  await writeFile(file, ["Id;Eigentümer;Farbe", ...others, `${vehicleId};${bo};weiß`].join("\r\n"), "latin1");
  const reading = ["--encoding", "windows-1252", "--column", "Eigentümer=Owner", "--column", "Farbe="];
  const run = (...flags) => motorpool(["import", "vehicles", file, ...reading, ...flags], environment);
  const flagIn = ({ stdout }) => /--fingerprint=\S+/.exec(stdout)[0];

  const dryRun = await run("--dry-run");
  expect(dryRun.stdout).toMatch(
    RegExp(`^1 character loses access:\n  Olga \\(${owner}\\) loses ownership of ${plate}`),
  );
  expect(dryRun.stdout.match(/^Row \d+: (create|change)/gm)).toHaveLength(251);

  await grant(ada, "Drive");
  const refused = await run(flagIn(dryRun));
  expect(refused).toMatchObject({ status: 2, stdout: expect.stringContaining(`(${ada}) loses Drive on ${plate}`) });
  expect(await holders()).toEqual({ [owner]: "Drive", [ada]: "Drive" });

  expect((await run(flagIn(refused))).status).toBe(0);
  expect(await holders()).toEqual({ [bo]: "Drive" });
});
