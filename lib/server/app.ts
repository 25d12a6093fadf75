import { pino } from "pino";
import { backUpToFolder } from "./backup/automatic";
import { BackupSchedule } from "./backup/schedule";
import { openEmbedded } from "./core/database/embedded";
import { migrate } from "./core/database/migrate";
import { openPostgres } from "./core/database/postgres";
import { createApi, type ApiHandler } from "./http/api";
import type { Services } from "./http/context";
import { EventHub } from "./core/live/events";
import { newSecret } from "./core/secrets";
import type { Settings } from "./core/settings";
import { createStore } from "./core/store";
import { createDesk } from "./hosts/desk/desk";
import { HostAccess } from "./hosts/access/host-access";
import { reviewDisagreements } from "./hosts/disagreements/claims";
import { HostKeys } from "./hosts/keys";
import { ReportLimiter } from "./hosts/report-limiter";
import { Metrics } from "./operation/metrics";
import { createAuth } from "./staff/auth";
import { Providers } from "./staff/providers/providers";
import { Sessions } from "./staff/sessions";

/** One running Motorpool, without its sockets. */
export interface App extends Services {
  fetch: ApiHandler;
  close(): Promise<void>;
}

/** Opens and migrates the database. For the embedded one, the caller must hold the data folder's lock. */
export async function openApp(settings: Settings, say: (step: string) => void = () => {}): Promise<App> {
  const log = pino(
    {
      level: settings.logLevel,
      base: undefined,
      timestamp: pino.stdTimeFunctions.isoTime,
      formatters: { level: (level) => ({ level }) },
    },
    process.stderr,
  );
  const database = settings.databaseUrl
    ? await openPostgres(settings.databaseUrl, log)
    : await openEmbedded(settings.dataFolder, log, say);
  const { db, bus, kind } = database;
  try {
    await migrate(db, async () => {
      say("Updating the database to this version…");
      if (kind === "embedded") await backUpToFolder(db, settings.dataFolder, "before-migration");
    });
    const events = new EventHub(bus);
    const store = createStore(database, log);
    store.followers.push(reviewDisagreements);
    const auth = await createAuth(db, settings);
    const sessions = new Sessions(store, auth);
    const app: App = {
      settings,
      store,
      log,
      db,
      databaseKind: kind,
      bus,
      events,
      auth,
      sessions,
      providers: new Providers(store, sessions, settings),
      hostKeys: new HostKeys(store),
      hostAccess: new HostAccess(store),
      reportLimiter: new ReportLimiter(),
      desk: createDesk(store, events),
      backups: new BackupSchedule(store, settings),
      commandToken: newSecret("mpc_"),
      fetch: (request, address) => handle(request, address),
      async close() {
        events.close();
        await database.close();
      },
    };
    if (settings.metricsToken) app.metrics = new Metrics(app, settings.metricsToken);
    const handle = createApi(app);
    return app;
  } catch (error) {
    await database.close();
    throw error;
  }
}
