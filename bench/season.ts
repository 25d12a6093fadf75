// A new season with its backup, on both databases. `npm run bench -- season 10000` uses that many vehicles.
import { stat } from "node:fs/promises";
import { previewSeason } from "@/lib/server/seasons/preview";
import { currentSeason, startSeason } from "@/lib/server/seasons/seasons";
import { logMegabytes } from "@/lib/server/testing/disk";
import { createDatabase, startPostgres } from "@/lib/server/testing/postgres-server";
import type { Environment } from "@/lib/server/testing/process";
import { embeddedEnvironment, withApp } from "./support/databases";
import { fillFleet } from "./support/fill-fleet";
import { figure } from "./support/targets";

const size = Number(process.argv[2] ?? 100_000);
const title = `${size.toLocaleString("en")} vehicles, ${(size * 10).toLocaleString("en")} grants`;

const postgres = await startPostgres({ durable: true });
try {
  console.log(`PostgreSQL: ${title}`);
  await measure({ ...embeddedEnvironment(), DATABASE_URL: await createDatabase(postgres.url) });
} finally {
  await postgres.remove();
}
console.log(`\nEmbedded: ${title}`);
await measure(embeddedEnvironment());

function measure(environment: Environment): Promise<void> {
  return withApp(environment, async ({ db, store, settings: { dataFolder } }) => {
    await fillFleet(db, size);
    const asked = Date.now();
    const preview = await previewSeason(db, dataFolder);
    const started = Date.now();
    figure("Preview", (started - asked) / 1000, "s", { under: 5 });

    const logSizes: number[] = [];
    const watch = (): unknown => store.kind === "embedded" && logSizes.push(logMegabytes(dataFolder));
    const watching = setInterval(watch, 50);
    await startSeason({ store, caller: { id: null, name: "Benchmark" } }, preview, dataFolder);
    const ended = Date.now();
    clearInterval(watching);
    watch();

    const backup = await stat((await currentSeason(db)).backup!);
    figure(`Backup of ${(backup.size / 1e6).toFixed(0)} MB`, (backup.mtimeMs - started) / 1000, "s");
    figure("Clearing", (ended - backup.mtimeMs) / 1000, "s", { under: 5 });
    if (logSizes.length > 0) figure("Largest log", Math.max(...logSizes), "MB", { under: 128 });
  });
}
