// What a game server pays for Motorpool.
import { startServer } from "@/lib/server/testing/process";
import { measureDuringImport } from "./game/during-import";
import { measureLibrary } from "./game/library";
import { adminOf, embeddedEnvironment } from "./support/databases";

const server = await startServer(embeddedEnvironment());
try {
  await measureLibrary(server.url, (await adminOf(server)).api);
} finally {
  await server.stop();
}
await measureDuringImport();
