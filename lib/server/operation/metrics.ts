import { collectDefaultMetrics, Counter, Gauge, Histogram, Registry } from "prom-client";
import { VERSION } from "@/lib/server/core/package";
import { hashSecret } from "@/lib/server/core/secrets";
import { bearerOf } from "@/lib/server/staff/identify";
import { FleetMetrics, type Needs } from "./fleet-metrics";
import { freeSpace, nearestExisting } from "./free-space";

const REPORT_ROUTE = "POST /host/reports";
/** Gauges with the names of counters, which Prometheus's own checks refuse. Each is the sum of another. */
const MISNAMED = ["handles", "requests", "resources"].map((kind) => `nodejs_active_${kind}_total`);

/** What `GET /metrics` answers. Counting is all that a request pays; the rest is read when Prometheus asks. */
export class Metrics {
  private readonly registry = new Registry();
  private readonly fleet: FleetMetrics;

  private readonly requests = new Counter({
    name: "motorpool_requests_total",
    help: "Requests answered by this instance.",
    labelNames: ["route", "status"],
    registers: [this.registry],
  });
  private readonly durations = new Histogram({
    name: "motorpool_request_duration_seconds",
    help: "Time until an answer begins.",
    labelNames: ["route"],
    buckets: [0.005, 0.025, 0.1, 0.25, 1, 5],
    registers: [this.registry],
  });
  private readonly reports = new Counter({
    name: "motorpool_reports_total",
    help: "Game servers' reports that came to this instance.",
    labelNames: ["outcome"],
    registers: [this.registry],
  });

  constructor(
    needs: Needs,
    private readonly token: string,
  ) {
    const { registry } = this;
    const registers = [registry];
    this.fleet = new FleetMetrics(needs, registers);
    for (const outcome of ["accepted", "ignored", "refused"]) this.reports.inc({ outcome }, 0);
    new Gauge({
      name: "motorpool_info",
      help: "The version, and the kind of database.",
      labelNames: ["version", "database"],
      registers,
    }).set({ version: VERSION, database: needs.store.kind }, 1);
    new Gauge({
      name: "motorpool_disk_free_bytes",
      help: "Room on the disk of the data folder, and on that of the second folder for backups.",
      labelNames: ["folder"],
      registers,
      async collect() {
        const { dataFolder, backupCopies } = needs.settings;
        for (const [folder, where] of Object.entries({ data: nearestExisting(dataFolder), copies: backupCopies })) {
          const free = where === undefined ? undefined : await freeSpace(where);
          if (free === undefined) this.remove({ folder });
          else this.set({ folder }, free);
        }
      },
    });
    collectDefaultMetrics({ register: registry, eventLoopMonitoringPrecision: 50 });
    for (const name of MISNAMED) registry.removeSingleMetric(name);
  }

  /** `route` is the contract's pattern, never what a client sent, so that nobody can add a series. */
  countRequest(route: string, status: number, ms: number): void {
    this.requests.inc({ route, status });
    this.durations.observe({ route }, ms / 1000);
    if (route === REPORT_ROUTE && status >= 400) this.reports.inc({ outcome: "refused" });
  }

  countReport(isAccepted: boolean): void {
    this.reports.inc({ outcome: isAccepted ? "accepted" : "ignored" });
  }

  /** The token is a setting, so that it opens nothing else, and can be checked while the database is away. */
  async answer(headers: Headers): Promise<Response> {
    if (hashSecret(bearerOf(headers) ?? "") !== hashSecret(this.token)) {
      return new Response("Send MOTORPOOL_METRICS_TOKEN as `Authorization: Bearer TOKEN`.\n", {
        status: 401,
        headers: { "www-authenticate": "Bearer" },
      });
    }
    await this.fleet.read();
    return new Response(await this.registry.metrics(), { headers: { "content-type": this.registry.contentType } });
  }
}
