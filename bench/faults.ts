// What is left after a kill or a power cut, and what callers see on a full disk and while PostgreSQL restarts.
import { whyNoDisks } from "@/lib/server/testing/disk";
import { createDatabase, startPostgres } from "@/lib/server/testing/postgres-server";
import { embeddedEnvironment } from "./support/databases";
import { cutThePower, fillTheDisk } from "./support/disks";
import { killWhileWriting } from "./support/kills";
import { restartUnderLoad } from "./support/restart";

const KILLS = Number(process.argv[2] ?? 50);

console.log(`Embedded: ${KILLS} × kill -9`);
await killWhileWriting(embeddedEnvironment(), KILLS);

const whyNot = whyNoDisks();
if (whyNot) {
  console.log(`\nThe power cut and the full disk were NOT measured. ${whyNot}`);
  process.exitCode = 1;
} else {
  console.log("\nEmbedded: a power cut");
  await cutThePower();
  console.log("\nEmbedded: a full disk");
  await fillTheDisk();
}

const postgres = await startPostgres({ durable: true });
try {
  console.log(`\nPostgreSQL: ${KILLS} × kill -9`);
  await killWhileWriting({ DATABASE_URL: await createDatabase(postgres.url) }, KILLS);
  console.log("\nPostgreSQL restarted under load");
  await restartUnderLoad(postgres);
} finally {
  await postgres.remove();
}
