import type { Db } from "@/lib/server/core/database/database";
import type { EventHub } from "@/lib/server/core/live/events";
import type { Store } from "@/lib/server/core/store";
import { FindingLog } from "./finding-log";
import { FleetMirror } from "./fleet-mirror";
import { HostTroubles } from "./host-troubles";
import { LiveHosts } from "./live-hosts";
import { OpenCalls } from "./open-calls";
import { OpenCommands } from "./open-commands";
import { Setbacks } from "./rules/setbacks";

/** The support desk's state. It is in memory, so that a report is answered without waiting for the database. */
export interface Desk {
  db: Db;
  fleet: FleetMirror;
  liveHosts: LiveHosts;
  findings: FindingLog;
  commands: OpenCommands;
  calls: OpenCalls;
  setbacks: Setbacks;
  troubles: HostTroubles;
}

export function createDesk(store: Store, events: EventHub): Desk {
  const { db } = store;
  const fleet = new FleetMirror(store);
  const liveHosts = new LiveHosts(store, events, fleet);
  return {
    db,
    fleet,
    liveHosts,
    findings: new FindingLog(db, liveHosts),
    commands: new OpenCommands(store),
    calls: new OpenCalls(store, liveHosts),
    setbacks: new Setbacks(),
    troubles: new HostTroubles(db),
  };
}
