import { createInterface } from "node:readline";
import { Readable } from "node:stream";
import { setTimeout as sleep } from "node:timers/promises";
import { createDatabase, type PostgresServer } from "@/lib/server/testing/postgres-server";
import { startServer } from "@/lib/server/testing/process";
import { adminOf, withApp } from "./databases";
import { figure } from "./targets";

const CALLERS = 8;

interface Call {
  status: number;
  message: string;
  endedAt: number;
  took: number;
  /** The character that it added. */
  id?: string;
}

/** Callers use one instance while a stream stays open on another, so an event has to cross the database. */
export async function restartUnderLoad(postgres: PostgresServer): Promise<void> {
  const environment = { DATABASE_URL: await createDatabase(postgres.url) };
  const [writing, watching] = [await startServer(environment), await startServer(environment)];
  const { api, headers } = await adminOf(writing);
  const stream = await fetch(`${watching.url}/api/v1/events?topics=change`, { headers });
  const eventsAt: number[] = [];
  createInterface({ input: Readable.from(stream.body as unknown as AsyncIterable<Uint8Array>) }).on("line", (line) => {
    if (line.includes("character.create")) eventsAt.push(performance.now());
  });

  const calls: Call[] = [];
  let calling = true;
  const callers = Array.from({ length: CALLERS }, async (_, caller) => {
    for (let turn = 0; calling; turn++) {
      const id = turn % 2 ? `c-${caller}-${turn}` : undefined;
      const started = performance.now();
      const outcome = await (id ? api.characters.create({ id, name: id }) : api.characters.list({})).then(
        () => ({ status: 200, message: "", id }),
        ({ status, message }: Pick<Call, "status" | "message">) => ({ status, message }),
      );
      calls.push({ ...outcome, endedAt: performance.now(), took: performance.now() - started });
      await sleep(20);
    }
  });

  await sleep(3000);
  await postgres.stop();
  await sleep(3000);
  const health = await fetch(`${writing.url}/api/v1/health`);
  await postgres.start();
  const back = performance.now();
  await sleep(8000);
  calling = false;
  await Promise.all(callers);
  await Promise.all([writing.stop(), watching.stop()]);

  const kept = new Set((await withApp(environment, ({ db }) => db.character.findMany())).map(({ id }) => id));
  const failed = calls.filter(({ status }) => status !== 200);
  const unclear = failed.filter(({ status, message }) => status !== 503 || !message.includes("database"));
  const secondsAfter = (moment = Infinity): number => Math.max(0, moment - back) / 1000;
  figure("Requests", calls.length, "");
  figure("Answered with a clear 503", failed.length - unclear.length, "", { atLeast: 1 });
  figure("Other failures, the health check's included", unclear.length + Number(health.status !== 503), "", {
    atMost: 0,
  });
  figure("Slowest answer", Math.max(...calls.map(({ took }) => took)), "ms");
  figure("Acknowledged changes lost", calls.filter(({ id }) => id && !kept.has(id)).length, "", { atMost: 0 });
  figure("Last failure after the database is back", secondsAfter(failed.at(-1)?.endedAt), "s", { under: 5 });
  figure("First live update on another instance", secondsAfter(eventsAt.find((moment) => moment > back)), "s", {
    under: 5,
  });
}
