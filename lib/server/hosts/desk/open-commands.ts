import { isAbout } from "@/lib/api/audit-actions";
import type { DeliveredCommand } from "@/lib/protocol/command-schema";
import type { ChangeNotice } from "@/lib/api/live";
import {
  afterReport,
  afterSilence,
  isOpen,
  type Acknowledgement,
  type Assumption,
  type Command,
  type CommandKind,
} from "@/lib/protocol/commands";
import type { Store } from "@/lib/server/core/store";
import type { HostCommand } from "@/lib/server/core/database/generated/client";
import { RESYNC } from "@/lib/server/core/live/bus";
import { CHANGE } from "@/lib/server/core/live/events";
import type { LiveHost } from "./live-host";

const PROGRESSED = "desk.command-progressed";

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
    expiresAt: +row.expiresAt,
    acknowledgedAt: row.acknowledgedAt && +row.acknowledgedAt,
  };
}

/**
 * The commands under way. The database holds them, and this copy answers reports. Progress that dies with an instance
 * is harmless: the command is delivered again, and the host acknowledges it again.
 */
export class OpenCommands {
  private commands = new Map<string, HostsCommand>();
  private readonly unsaved = new Map<string, HostsCommand>();
  private syncing: Promise<void> = Promise.resolve();
  private next?: Promise<void>;

  constructor(private readonly store: Store) {
    const { bus } = store;
    bus.subscribe<ChangeNotice>(CHANGE, ({ action }) => isAbout(action, "rescue") && this.syncSoon());
    bus.subscribe(PROGRESSED, (_, isOwn) => isOwn || this.syncSoon());
    bus.subscribe(RESYNC, () => this.syncSoon());
  }

  /** Moves a host's commands on by its latest report, and returns those that it has still to acknowledge. */
  exchange(hostId: string, { progress, occupants }: LiveHost, acknowledgements: Acknowledgement[]): DeliveredCommand[] {
    const now = progress.receivedAt;
    const due: DeliveredCommand[] = [];
    for (const command of this.commands.values()) {
      if (command.hostId !== hostId) continue;
      const { id, kind, character, seat, assumes, status, expiresAt } = command;
      const acknowledgement = acknowledgements.find((candidate) => candidate.id === id);
      const next = afterReport(command, { ...progress, occupant: occupants.get(character), acknowledgement }, now);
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

  /** Saves this instance's progress and loads everyone's. Calls that come during one run share the next. */
  sync(): Promise<void> {
    this.next ??= this.syncing.then(() => {
      this.next = undefined;
      return this.saveAndLoad();
    });
    this.syncing = this.next.catch(() => {});
    return this.next;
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
    const { db, bus } = this.store;
    for (const command of [...this.unsaved.values()]) {
      const { id, status, detail, acknowledgedAt, acknowledgedIn } = command;
      // Another instance may be further on, and a command never goes back.
      const from = status === "acknowledged" || status === "expired" ? { status: "sent" as const } : { open: true };
      await db.hostCommand.updateMany({
        where: { id, ...from },
        data: {
          status,
          detail,
          acknowledgedIn,
          acknowledgedAt: acknowledgedAt === null ? null : new Date(acknowledgedAt),
          open: isOpen(status) || null,
        },
      });
      if (this.unsaved.get(id) === command) this.unsaved.delete(id);
      bus.publish(PROGRESSED);
    }
    const rows = await db.hostCommand.findMany({ where: { open: true }, orderBy: { sentAt: "asc" } });
    this.commands = new Map(rows.map((row) => [row.id, commandFrom(row)]));
    for (const command of this.unsaved.values()) this.hold(command);
  }
}
