import { isAbout } from "@/lib/api/audit-actions";
import type { ChangeNotice } from "@/lib/api/live";
import {
  afterCutOff,
  afterReport,
  afterSilence,
  type Baseline,
  type Command,
  type CommandEvidence,
} from "@/lib/diagnosis/command-progress";
import { isPresent } from "@/lib/diagnosis/queue";
import type { DeliveredCommand } from "@/lib/protocol/command-schema";
import { isOpen, type Acknowledgement, type Assumption, type CommandKind } from "@/lib/protocol/commands";
import type { Store } from "@/lib/server/core/store";
import type { HostCommand } from "@/lib/server/core/database/generated/client";
import { RESYNC } from "@/lib/server/core/live/bus";
import { CHANGE } from "@/lib/server/core/live/events";
import { saveProgress } from "./command-record";
import type { LiveHost } from "./live-host";
import { sharedRuns } from "./shared-runs";

const PROGRESSED = "desk.command-progressed";
/** With the database away for long, further late answers are dropped. */
const MAX_LATE_ANSWERS = 1000;

type HostsCommand = Command & { hostId: string };

function commandFrom(row: HostCommand): HostsCommand {
  const { id, hostId, status, detail, acknowledgedIn, vehicleId, seat } = row;
  return {
    id,
    hostId,
    status,
    detail,
    acknowledgedIn,
    kind: row.kind as CommandKind,
    character: row.characterId,
    seat: vehicleId !== null && seat ? { vehicle: vehicleId, seat } : null,
    assumes: row.assumes as unknown as Assumption,
    baseline: row.baseline as unknown as Baseline | null,
    expiresAt: +row.expiresAt,
    acknowledgedAt: row.acknowledgedAt && +row.acknowledgedAt,
  };
}

function evidenceOf(live: LiveHost, who: string, acknowledgement: Acknowledgement | undefined): CommandEvidence {
  const findings = live.tracked.filter((finding) => finding.who === who && isPresent(finding));
  const occupant = live.occupants.get(who);
  return { ...live.progress, occupant, findings: findings.map(({ code }) => code), acknowledgement };
}

/**
 * The commands under way. The database holds them, and this copy answers reports. Progress that dies with an instance
 * is harmless: the command is delivered again, and the host acknowledges it again.
 */
export class OpenCommands {
  private commands = new Map<string, HostsCommand>();
  private readonly unsaved = new Map<string, HostsCommand>();
  /** Answers to commands that are not open here, which may have expired. */
  private lateAnswers: { hostId: string; live: LiveHost; answer: Acknowledgement }[] = [];

  /** Saves this instance's progress and loads everyone's. */
  readonly sync = sharedRuns(() => this.saveAndLoad());

  constructor(private readonly store: Store) {
    const { bus } = store;
    bus.subscribe<ChangeNotice>(CHANGE, ({ action }) => isAbout(action, "rescue", "host") && this.syncSoon());
    bus.subscribe(PROGRESSED, (_, isOwn) => isOwn || this.syncSoon());
    bus.subscribe(RESYNC, () => this.syncSoon());
  }

  /** Moves a host's commands on by its latest report, and returns those that it has still to acknowledge. */
  exchange(hostId: string, live: LiveHost, acknowledgements: Acknowledgement[]): DeliveredCommand[] {
    for (const answer of acknowledgements) {
      if (this.commands.has(answer.id) || this.lateAnswers.length >= MAX_LATE_ANSWERS) continue;
      this.lateAnswers.push({ hostId, live, answer });
      this.syncSoon();
    }

    const now = live.progress.receivedAt;
    const due: DeliveredCommand[] = [];
    for (const command of this.commands.values()) {
      if (command.hostId !== hostId) continue;
      const { id, kind, character, seat, assumes, status, expiresAt } = command;
      const acknowledgement = acknowledgements.find((candidate) => candidate.id === id);
      const next = afterReport(command, evidenceOf(live, character, acknowledgement), now);
      if (next) this.progress({ ...next, hostId });
      else if (status === "sent" && now < expiresAt)
        due.push({ id, kind, character, seat, assumes, expiresIn: (expiresAt - now) / 1000 });
    }
    return due;
  }

  expire(now: number): void {
    for (const command of this.commands.values()) {
      const next = afterSilence(command, now);
      if (next) this.progress({ ...next, hostId: command.hostId });
    }
  }

  /** A failure is left for the next regular sync to mend. */
  private syncSoon(): void {
    this.sync().catch(() => {});
  }

  private progress(command: HostsCommand): void {
    this.unsaved.set(command.id, command);
    this.hold(command);
    this.syncSoon();
  }

  private hold(command: HostsCommand): void {
    if (isOpen(command.status)) this.commands.set(command.id, command);
    else this.commands.delete(command.id);
  }

  private async saveAndLoad(): Promise<void> {
    await this.save();
    await this.takeLateAnswers();
    await this.load();
    await this.save();
  }

  private async save(): Promise<void> {
    for (const command of [...this.unsaved.values()]) {
      await saveProgress(this.store, command);
      if (this.unsaved.get(command.id) === command) this.unsaved.delete(command.id);
      this.store.bus.publish(PROGRESSED);
    }
  }

  private async takeLateAnswers(): Promise<void> {
    const answers = [...this.lateAnswers];
    if (answers.length === 0) return;
    const rows = await this.store.db.hostCommand.findMany({
      where: { id: { in: answers.map(({ answer }) => answer.id) }, status: { in: ["sent", "expired"] } },
    });
    this.lateAnswers = this.lateAnswers.slice(answers.length);
    for (const command of rows.map(commandFrom)) {
      const { id, hostId, character } = command;
      const { live, answer } = answers.find((late) => late.hostId === hostId && late.answer.id === id) ?? {};
      const next = live && afterReport(command, evidenceOf(live, character, answer), live.progress.receivedAt);
      if (next) this.progress({ ...next, hostId });
    }
  }

  private async load(): Promise<void> {
    const rows = await this.store.db.hostCommand.findMany({
      where: { status: { in: ["sent", "acknowledged"] } },
      orderBy: { sentAt: "asc" },
      include: { host: { select: { keyHash: true, removedAt: true } } },
    });
    this.commands = new Map(rows.map((row) => [row.id, commandFrom(row)]));
    for (const command of this.unsaved.values()) this.hold(command);
    for (const { id, hostId, host } of rows) {
      const command = this.commands.get(id);
      const why = host.removedAt ? "it was removed" : "its key was revoked";
      if (command && host.keyHash === null) this.progress({ ...afterCutOff(command, why), hostId });
    }
  }
}
