// From starting the process to its first healthy answer, on the embedded database with the demo fleet.
import { startServer } from "@/lib/server/testing/process";
import { embeddedEnvironment } from "./support/databases";
import { figure } from "./support/targets";

const LATER_STARTS = 5;
const environment = { ...embeddedEnvironment(), MOTORPOOL_DEMO_HOST: "on" };

async function secondsToHealth(): Promise<number> {
  const started = performance.now();
  const server = await startServer(environment, ["--demo"]);
  const response = await fetch(`${server.url}/api/v1/health`);
  if (!response.ok) throw new Error(await response.text());
  const seconds = (performance.now() - started) / 1000;
  await server.stop();
  return seconds;
}

figure("First start, making the database and the demo", await secondsToHealth(), "s");
const later = [];
for (let start = 0; start < LATER_STARTS; start++) later.push(await secondsToHealth());
figure(`Slowest of ${LATER_STARTS} later starts`, Math.max(...later), "s", { under: 6 });
