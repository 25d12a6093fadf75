// `npm run record-release` keeps this version's API and a small backup, which every later version is tested against.
import { mkdir, mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { connect } from "@/lib/api/connect";
import type { Api } from "@/lib/api/contract";
import { ADA_GETS_IN, scenarioOf } from "@/lib/sandbox/testing";
import { demoModels } from "@/lib/server/demo/models";
import { VERSION } from "@/lib/server/core/package";
import { keptForm, releaseFile, releases } from "@/lib/server/releases/files";
import { addStaff, startServer } from "@/lib/server/testing/process";

if (releases().includes(VERSION)) throw new Error(`${VERSION} is recorded already. Raise the version first.`);

const folder = await mkdtemp(path.join(tmpdir(), "motorpool-release-"));
const server = await startServer({ MOTORPOOL_DATA: folder });
const headers = { cookie: await addStaff(server) };
const api = connect({ origin: server.url, headers });
const get = (route: string): Promise<Response> => fetch(`${server.url}/api/v1${route}`, { headers });

const { modelId, shapeId } = await addModel(api);
await addFleet(api, modelId);
const scenario = await api.scenarios.save({ title: "Ada gets in", scenario: scenarioOf([ADA_GETS_IN]) });
const { token } = await api.tokens.create({ name: "Script", roles: ["support"] });
const { id: hostId, key: hostKey } = await api.hosts.create({ name: "Downtown" });
await api.rules.set({ hostId, code: "falling", mode: "after", seconds: 20 });

// A restore adds an entry of its own to the audit log.
const routes = [
  ...["/characters", "/characters?removed=true", "/groups", "/grants?status=all", "/vehicles/taxi"],
  ...["/vehicles/taxi/access", `/audit?to=${new Date().toISOString()}`, `/scenarios/${scenario.id}`],
  ...[`/models/${modelId}`, `/models/${modelId}/revisions/1`, `/shapes/${shapeId}`],
  ...["/vehicles/van", `/hosts/${hostId}/rules`],
];
const answers = Object.fromEntries(
  await Promise.all(routes.map(async (route) => [route, await keptForm(await get(route))])),
);

await mkdir(path.dirname(releaseFile(VERSION, "answers.json")));
await writeFile(
  releaseFile(VERSION, "answers.json"),
  JSON.stringify({ email: "admin@example.org", token, hostKey, answers }),
);
await writeFile(releaseFile(VERSION, "data.backup.gz"), Buffer.from(await (await get("/backup")).arrayBuffer()));
await writeFile(releaseFile(VERSION, "openapi.json"), await (await get("/openapi.json")).text());
await server.stop();
await rm(folder, { recursive: true });

async function addModel({ models }: Api): Promise<{ modelId: string; shapeId: string }> {
  const { name, glb, calibration, body, offsets } = (await demoModels())[0]!;
  const shape = await models.uploadShape(new File([Buffer.from(glb)], "shape.glb"));
  const layout = { appearance: { shapeId: shape.id, calibration, body }, offsets };
  const { id } = await models.create({ name });
  await models.publish({ id, baseRevision: 0, layout, note: "First fit" });
  await models.saveDraft({ id, baseRevision: 1, layout });
  return { modelId: id, shapeId: shape.id };
}

async function addFleet({ characters, vehicles, groups, grants }: Api, modelId: string): Promise<void> {
  await characters.create({ id: "zoe", name: "Zoë Marsh", steamId: "76561197960287930" });
  for (const name of ["Ada", "Bo", "Cy"]) await characters.create({ id: name.toLowerCase(), name });
  await vehicles.create({ id: "taxi", plate: "TAXI-12", modelId, ownerId: "cy" });
  await grants.create({ vehicleId: "taxi", characterId: "bo", level: "Drive", reason: "Ends with the sale" });
  await vehicles.transfer({ id: "taxi", ownerId: "zoe", expectedOwnerId: "cy", reason: "Sold" });
  await characters.remove({ id: "cy" });
  await vehicles.setOverrides({
    id: "taxi",
    overrides: { driverSeatOffset: null, passengerSeatOffset: null, exitOffset: [0, 70.5, 0] },
  });
  await grants.create({ vehicleId: "taxi", characterId: "ada", level: "Passenger", expiresAt: "2999-01-01T00:00:00Z" });
  const police = await groups.create({ name: "Police" });
  await groups.addMembers({ id: police.id, characterIds: ["bo"] });
  await grants.create({ vehicleId: "taxi", groupId: police.id, level: "Use" });
  await vehicles.create({ id: "van", plate: "PD-7", modelId, ownerGroupId: police.id });
  await vehicles.impound({ id: "van", reason: "Left on the tracks" });
}
