import { Alerter } from "./alerts/alerter";
import type { App } from "./app";
import { startDesk } from "./hosts/desk/start";
import { startDemoHost } from "./demo/demo-host";

/** What a serving instance does by itself. Returns how to stop it. */
export async function startBackground(app: App): Promise<() => Promise<void>> {
  const stops = [await startDesk(app), startDemoHost(app), app.backups.start(), new Alerter(app).start()];
  void app.hostAccess.keepCopy();
  return async () => void (await Promise.all(stops.map((stop) => stop())));
}
