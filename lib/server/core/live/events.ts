import { may, type Permission, type Role } from "@/lib/access/roles";
import { isAbout } from "@/lib/api/audit-actions";
import type { ChangeNotice } from "@/lib/api/live";
import { RESYNC, type Bus } from "./bus";

/** Carries a `ChangeNotice` after every write. */
export const CHANGE = "change";
/** Published when a session ends without a write. */
export const SIGNED_OUT = "signed-out";

/** A reader this far behind is cut off. It reconnects, and catches up by asking. */
const MAX_BACKLOG_BYTES = 1024 * 1024;
/** Events closer together than this share a write, which costs far more than its bytes. */
const WRITE_EVERY_MS = 60;
const HEARTBEAT_MS = 20_000;

export interface Subscription {
  roles: readonly Role[];
  topics?: string[];
  /** The reader's roles as they are now, or null if it is no longer let in. With none its stream ends too. */
  currentRoles(): Promise<readonly Role[] | null>;
}

interface Reader extends Subscription {
  controller: ReadableStreamDefaultController<Uint8Array>;
  unwritten: Uint8Array[];
}

const encoder = new TextEncoder();
const frame = (topic: string, data: unknown): Uint8Array =>
  encoder.encode(`data: ${JSON.stringify({ topic, data })}\n\n`);

function write({ controller, unwritten }: Reader): void {
  if (unwritten.length > 0) controller.enqueue(Buffer.concat(unwritten.splice(0)));
}

/** This instance's open event streams. */
export class EventHub {
  private readonly readers = new Set<Reader>();
  private nextWrite?: NodeJS.Timeout;
  private lastWriteAt = -Infinity;
  /** Also keeps proxies from closing a quiet stream. */
  private readonly heartbeat = setInterval(() => {
    for (const reader of this.readers) this.send(reader, encoder.encode(":\n\n"));
    this.recheckReaders();
  }, HEARTBEAT_MS).unref();

  constructor(bus: Bus) {
    bus.subscribe<ChangeNotice>(CHANGE, (notice) => {
      this.emit("change", notice);
      if (isAbout(notice.action, "staff", "token", "backup")) this.recheckReaders();
    });
    bus.subscribe(SIGNED_OUT, () => this.recheckReaders());
    bus.subscribe(RESYNC, () => {
      for (const reader of this.readers) this.send(reader, frame("open", null));
      this.recheckReaders();
    });
  }

  /** Sends to the streams of this instance whose readers have the permission. */
  emit(topic: string, data: unknown, permission: Permission = "use"): void {
    let bytes: Uint8Array | undefined;
    for (const reader of this.readers) {
      if (may(reader.roles, permission) && (reader.topics?.includes(topic) ?? true))
        this.send(reader, (bytes ??= frame(topic, data)));
    }
  }

  open(subscription: Subscription): ReadableStream<Uint8Array> {
    let reader: Reader;
    return new ReadableStream<Uint8Array>(
      {
        start: (controller) => {
          this.readers.add((reader = { ...subscription, controller, unwritten: [] }));
          this.send(reader, frame("open", null));
        },
        cancel: () => void this.readers.delete(reader),
      },
      new ByteLengthQueuingStrategy({ highWaterMark: MAX_BACKLOG_BYTES }),
    );
  }

  close(): void {
    clearInterval(this.heartbeat);
    for (const reader of this.readers) this.end(reader);
  }

  private send(reader: Reader, bytes: Uint8Array): void {
    const room = reader.unwritten.reduce((left, { length }) => left - length, reader.controller.desiredSize ?? 0);
    if (room <= 0) {
      this.readers.delete(reader);
      return reader.controller.error(new Error("The reader of an event stream fell too far behind."));
    }
    reader.unwritten.push(bytes);
    this.nextWrite ??= setTimeout(
      () => this.writeAll(),
      Math.max(0, this.lastWriteAt + WRITE_EVERY_MS - performance.now()),
    );
  }

  private writeAll(): void {
    this.nextWrite = undefined;
    this.lastWriteAt = performance.now();
    this.readers.forEach(write);
  }

  private end(reader: Reader): void {
    if (!this.readers.delete(reader)) return;
    write(reader);
    reader.controller.close();
  }

  private recheckReaders(): void {
    for (const reader of this.readers) {
      reader.currentRoles().then(
        (roles) => (roles?.length ? (reader.roles = roles) : this.end(reader)),
        // With the database away nothing can have changed; the next heartbeat asks again.
        () => {},
      );
    }
  }
}
