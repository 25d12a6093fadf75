// What a game server pays for Motorpool.
import { startServer } from "@/lib/server/testing/process";
import { adminOf, embeddedEnvironment } from "./support/databases";
import { measureLibrary } from "./support/game-library";

const server = await startServer(embeddedEnvironment());
try {
  await measureLibrary(server.url, (await adminOf(server)).api);
} finally {
  await server.stop();
}
