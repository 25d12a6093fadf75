// What is left after Motorpool is killed while it writes, and what callers see while PostgreSQL restarts.
import { createDatabase, startPostgres } from "@/lib/server/testing/postgres-server";
import { embeddedEnvironment } from "./support/databases";
import { killWhileWriting } from "./support/kills";
import { restartUnderLoad } from "./support/restart";

const KILLS = Number(process.argv[2] ?? 50);

console.log(`Embedded: ${KILLS} × kill -9`);
await killWhileWriting(embeddedEnvironment(), KILLS);

const postgres = await startPostgres({ durable: true });
try {
  console.log(`\nPostgreSQL: ${KILLS} × kill -9`);
  await killWhileWriting({ DATABASE_URL: await createDatabase(postgres.url) }, KILLS);
  console.log("\nPostgreSQL restarted under load");
  await restartUnderLoad(postgres);
} finally {
  await postgres.remove();
}
