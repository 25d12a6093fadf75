import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { connect } from "@/lib/api/connect";
import type { Api, Inputs, Outputs } from "@/lib/api/contract";
import { statusOf } from "@/lib/api/errors";
import { COMMAND_KINDS } from "@/lib/protocol/commands";
import { SIGHTINGS_TO_RAISE } from "@/lib/diagnosis/queue";
import type { Report } from "@/lib/protocol/report";

type ReportHeader = Partial<Omit<Inputs["host"]["report"], keyof Report>>;

/** A game server that reports what a test tells it to. */
export class ScriptedHost {
  bootId = randomUUID();
  sequence = 0;
  supports: string[] = [...COMMAND_KINDS];

  private constructor(
    readonly id: string,
    readonly name: string,
    readonly key: string,
    /** Replace it to report to another instance. */
    public api: Api["host"],
  ) {}

  static async register(admin: Api, connectWith: (key: string) => Api): Promise<ScriptedHost> {
    const { id, name, key } = await admin.hosts.create({ name: `Host ${randomUUID().slice(0, 8)}` });
    return new ScriptedHost(id, name, key, connectWith(key).host);
  }

  /** With a Motorpool that runs in another process. */
  static registerAt(origin: string, admin: Api): Promise<ScriptedHost> {
    return ScriptedHost.register(admin, (key) => connect({ origin, headers: { authorization: `Bearer ${key}` } }));
  }

  /** Waits out the rate limit, which a test meets sooner than a game does. */
  async report(report: Report, header: ReportHeader = {}): Promise<Outputs["host"]["report"]> {
    const { bootId, supports } = this;
    const message = { bootId, supports, sequence: ++this.sequence, ...header, ...report };
    for (;;) {
      try {
        return await this.api.report(message);
      } catch (error) {
        if (statusOf(error) !== 429) throw error;
        await sleep(100);
      }
    }
  }

  /** Reports the same often enough for its findings to be raised. */
  async hold(report: Report): Promise<void> {
    for (let count = 0; count < SIGHTINGS_TO_RAISE; count++) await this.report(report);
  }
}

/** A report of lib/diagnosis/testing, with other ids for Ada and the car. */
export function recast(report: Report, who: string, vehicle: string): Report {
  const ids: Record<string, string> = { ada: who, car: vehicle };
  return JSON.parse(JSON.stringify(report), (_, value) => (typeof value === "string" && ids[value]) || value);
}
