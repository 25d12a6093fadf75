import type { FirstSteps } from "@/lib/api/contract/first-steps";
import type { Desk } from "@/lib/server/hosts/desk/desk";
import { registeredHosts } from "@/lib/server/hosts/desk/registered-hosts";

/** Each step rests on something that only the owner's own game or channel can have caused, and then stays done. */
export async function readFirstSteps(desk: Desk): Promise<FirstSteps> {
  const { db } = desk;
  const noted = new Set((await db.firstStep.findMany()).map(({ name }) => name));
  const real = (await registeredHosts(desk)).filter(({ ref }) => !ref.simulated);
  const fromPrefab = { prefabPath: { not: null }, demo: false };
  const steps = {
    project: noted.has("project") || (await db.vehicleModel.count({ where: fromPrefab })) > 0,
    report: noted.has("report") || real.some(({ row, live }) => live || row.simulated === false),
    alert: noted.has("alert") || (await db.delivery.findFirst({ where: { status: "delivered" } })) !== null,
  };
  const fresh = Object.entries(steps).flatMap(([name, isDone]) => (isDone && !noted.has(name) ? { name } : []));
  // On a full disk the answer is right all the same.
  if (fresh.length > 0) await db.firstStep.createMany({ data: fresh, skipDuplicates: true }).catch(() => {});

  // A fetch is not noted, since only a host's first report tells whether it is simulated.
  const library = steps.report || real.some(({ row, age }) => row.fetchedChange !== null && age === null);
  return { ...steps, library, hidden: noted.has("hidden") };
}

export async function setFirstStepsHidden(desk: Desk, hidden: boolean): Promise<FirstSteps> {
  const row = { name: "hidden" };
  if (hidden) await desk.db.firstStep.createMany({ data: row, skipDuplicates: true });
  else await desk.db.firstStep.deleteMany({ where: row });
  return readFirstSteps(desk);
}
