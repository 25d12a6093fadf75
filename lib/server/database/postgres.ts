import { PrismaPg } from "@prisma/adapter-pg";
import pg from "pg";
import type { Logger } from "pino";
import { OperatorError } from "@/lib/server/errors";
import { PostgresBus } from "@/lib/server/live/postgres-bus";
import { createClient, type Database } from "./database";

export async function openPostgres(connectionString: string, log: Logger): Promise<Database> {
  const config: pg.ClientConfig = {
    connectionString,
    connectionTimeoutMillis: 5000,
    keepAlive: true,
    application_name: "motorpool",
    // Prisma reads times as UTC whatever the session says. Compiling a query takes longer than any of ours runs.
    options: "-c timezone=UTC -c jit=off -c random_page_cost=1.1",
  };
  const bus = new PostgresBus(config, log);
  await bus.connect().catch((error: NodeJS.ErrnoException) => {
    const { host, pathname } = new URL(connectionString);
    throw new OperatorError(
      `The PostgreSQL database ${host}${pathname} is out of reach: ${error.message || error.code}. Check DATABASE_URL and that the server is running.`,
    );
  });

  const pool = new pg.Pool({ ...config, max: 12 });
  // A connection that dies fails the query that needs it. Unheard, the same event would end the process.
  pool.on("error", () => {});
  pool.on("connect", (client) => client.on("error", () => {}));
  const db = createClient(new PrismaPg(pool));
  return {
    kind: "postgresql",
    db,
    bus,
    async close() {
      await bus.close();
      await db.$disconnect();
      await pool.end();
    },
  };
}
