import { traverseContractProcedures } from "@orpc/server";
import { expect, test } from "vitest";
import { contract } from "@/lib/api/contract";
import { unrestricted } from "@/lib/server/core/database/unrestricted";
import { testApp } from "@/lib/server/testing/app";
import { smallFleet } from "@/lib/server/testing/fleet";

const { api, app, fetch, clientWith } = await testApp();
const REFUSED = { status: 403, code: "READ_ONLY_KEY" };
const upload = (key) => clientWith(key).api.host.uploadCharacters({ characters: [] });
const backUp = async () => new File([await (await fetch("/backup")).blob()], "backup.gz");

test("a read-only key is let into the routes that read and report, and no other", async () => {
  const { key } = await api.hosts.create({ name: "Test server", readOnly: true });
  const routes = [];
  traverseContractProcedures(
    { router: contract, path: [] },
    ({
      contract: {
        "~orpc": { route, meta },
      },
    }) => {
      if (meta.audience === "host") routes.push({ method: route.method, path: route.path });
    },
  );
  const letIn = [];
  for (const { method, path } of routes) {
    const response = await clientWith(key).fetch(path.replace(/\{\w+\}/g, "x"), { method });
    if (response.status === 403) expect(await response.json()).toMatchObject(REFUSED);
    else letIn.push({ method, path });
  }
  expect(letIn).toEqual(routes.filter(({ method, path }) => method === "GET" || path === "/host/reports"));
});

test("a limit holds at once, passes to a new key, and can be lifted", async () => {
  const { vehicleId } = await smallFleet(api);
  const { id, key } = await api.hosts.create({ name: "Staging" });
  await clientWith(key).api.host.models();
  await api.hosts.setReadOnly({ id, readOnly: true });
  await expect(clientWith(key).api.host.removeVehicle({ id: vehicleId })).rejects.toMatchObject(REFUSED);
  expect((await api.hosts.list({})).items).toContainEqual(expect.objectContaining({ id, readOnly: true }));

  const replacement = await api.hosts.replaceKey({ id });
  await expect(upload(replacement.key)).rejects.toMatchObject(REFUSED);
  await api.hosts.setReadOnly({ id, readOnly: false });
  await expect(upload(replacement.key)).resolves.toMatchObject({ added: 0 });
});

test("a limit holds on an instance that has not heard of it", async () => {
  const { id, key } = await api.hosts.create({ name: "Elsewhere" });
  await clientWith(key).api.host.models();
  await unrestricted(app.db).host.update({ where: { id }, data: { readOnly: true } });
  await expect(upload(key)).rejects.toMatchObject(REFUSED);
});

test("a restore does not give the power back, however often it is made", async () => {
  const [limited, lifted] = [await api.hosts.create({ name: "Limited" }), await api.hosts.create({ name: "Lifted" })];
  const backup = await backUp();
  for (const { id } of [limited, lifted]) await api.hosts.setReadOnly({ id, readOnly: true });
  await api.hosts.setReadOnly({ id: lifted.id, readOnly: false });

  for (let count = 0; count < 2; count++) {
    expect((await api.backups.restore(backup)).summary).toContain("the game server Limited to change the fleet");
    await expect(upload(limited.key)).rejects.toMatchObject(REFUSED);
    await expect(upload(lifted.key)).resolves.toMatchObject({ added: 0 });
  }
});
