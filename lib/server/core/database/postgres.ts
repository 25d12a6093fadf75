import { PrismaPg } from "@prisma/adapter-pg";
import pg from "pg";
import type { Logger } from "pino";
import { OperatorError } from "@/lib/server/core/errors";
import { PostgresBus } from "@/lib/server/core/live/postgres-bus";
import { createClient, type Database } from "./database";

/**
 * Prisma writes and reads times as UTC, in ISO form, whatever the session says. Compiling a query takes longer than
 * any of ours runs. These are statements, since a pooler refuses or drops start-up options, and the URL can replace them.
 */
const SESSION_SETTINGS = "SET TIME ZONE 'UTC'; SET DateStyle = 'ISO, MDY'; SET jit = off; SET random_page_cost = 1.1";

export async function openPostgres(connectionString: string, log: Logger): Promise<Database> {
  const config: pg.ClientConfig = {
    connectionString,
    connectionTimeoutMillis: 5000,
    keepAlive: true,
    application_name: "motorpool",
  };
  const bus = new PostgresBus(config, log);
  await bus.connect().catch((error: NodeJS.ErrnoException) => {
    const { host, pathname } = new URL(connectionString);
    throw new OperatorError(
      `The PostgreSQL database ${host}${pathname} is out of reach: ${error.message || error.code}. Check DATABASE_URL and that the server is running.`,
    );
  });

  const pool = new pg.Pool({ ...config, max: 12, onConnect: (client) => client.query(SESSION_SETTINGS) });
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
