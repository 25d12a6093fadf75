import type { AuditAction } from "./audit-actions";
import { API_PREFIX } from "./connect";

/**
 * - `open`: the stream has (re)connected, and anything may have been missed.
 * - `closed`: it has dropped, or the session has ended; it retries by itself.
 * - `change`: a numbered change was made; the data is a `ChangeNotice`.
 *
 * Other topics belong to the workspaces that send them.
 */
export interface LiveEvent<Data = unknown> {
  topic: string;
  data: Data;
}

export interface ChangeNotice {
  number: number;
  action: AuditAction;
}

const CHANNEL = "motorpool-events";
const RETRY_MS = 1500;

const listeners = new Set<(event: LiveEvent) => void>();
let leave: (() => void) | undefined;

/** Hears the server's events until the returned function is called. */
export function listen(listener: (event: LiveEvent) => void): () => void {
  listeners.add(listener);
  leave ??= join();
  return () => {
    listeners.delete(listener);
    if (listeners.size > 0) return;
    leave?.();
    leave = undefined;
  };
}

function deliver(event: LiveEvent): void {
  for (const listener of listeners) listener(event);
}

/** A browser allows an origin six connections across all its tabs, so one tab holds the stream for the rest. */
function join(): () => void {
  const left = new AbortController();
  const { signal } = left;
  // Locks exist only on HTTPS and localhost. Elsewhere a tab holds its own stream while it is in view.
  if (!("locks" in navigator)) {
    streamWhileVisible(signal);
    return () => left.abort();
  }

  const tabs = new BroadcastChannel(CHANNEL);
  tabs.onmessage = ({ data }: MessageEvent<LiveEvent>) => deliver(data);
  const share = (event: LiveEvent): void => {
    tabs.postMessage(event);
    deliver(event);
  };
  navigator.locks.request(CHANNEL, { signal }, () => stream(share, signal)).catch(() => undefined);
  return () => {
    left.abort();
    tabs.close();
  };
}

function streamWhileVisible(signal: AbortSignal): void {
  let shown = new AbortController();
  const follow = (): void => {
    shown.abort();
    shown = new AbortController();
    if (!document.hidden) void stream(deliver, AbortSignal.any([signal, shown.signal]));
  };
  document.addEventListener("visibilitychange", follow, { signal });
  follow();
}

/** EventSource gives up for good on a 503 or 401, so retrying is done here. */
async function stream(onEvent: (event: LiveEvent) => void, signal: AbortSignal): Promise<void> {
  while (!signal.aborted) {
    const source = new EventSource(`${API_PREFIX}/events`);
    source.onmessage = ({ data }: MessageEvent<string>) => onEvent(JSON.parse(data) as LiveEvent);
    await new Promise((resolve) => {
      source.onerror = signal.onabort = resolve;
    });
    source.close();
    if (signal.aborted) return;
    onEvent({ topic: "closed", data: null });
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
}
