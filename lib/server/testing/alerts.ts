import { randomUUID } from "node:crypto";
import { onTestFinished, vi } from "vitest";
import type { Api, Inputs } from "@/lib/api/contract";
import type { SavedWebhook } from "@/lib/api/contract/webhooks";
import { adaOnFoot } from "@/lib/diagnosis/testing";
import type { Report } from "@/lib/protocol/report";
import type { Alerter } from "@/lib/server/alerts/alerter";
import { QUIET_MS } from "@/lib/server/alerts/outbox";
import { startReceiver, type Receiver } from "./receiver";

export const ALLOW_LOOPBACK = { MOTORPOOL_WEBHOOK_ALLOW: "127.0.0.1" };

/** Moves this process's clock on, until the test ends. Timers and the database keep real time. */
export function later(ms: number): void {
  if (!vi.isFakeTimers()) {
    vi.useFakeTimers({ toFake: ["Date"], shouldAdvanceTime: true });
    onTestFinished(() => void vi.useRealTimers());
  }
  vi.setSystemTime(Date.now() + ms);
}

/** A webhook with a stand-in of its own. Both go when the test ends. */
export async function addWebhook(
  api: Api,
  given: Partial<Inputs["webhooks"]["create"]> = {},
): Promise<Receiver & SavedWebhook> {
  const receiver = await startReceiver();
  const saved = await api.webhooks.create({ name: randomUUID(), kind: "json", url: receiver.url, ...given });
  onTestFinished(async () => {
    await api.webhooks.remove({ id: saved.id }).catch(() => {});
    await receiver.stop();
  });
  return { ...receiver, ...saved };
}

/** One pass of each at once, with all that it sends. */
export async function pass(...alerters: Alerter[]): Promise<void> {
  await Promise.all(alerters.map((alerter) => alerter.pass()));
  await Promise.all(alerters.map((alerter) => alerter.settled()));
}

/** Notices what is so now, waits out the burst, and sends. */
export async function noticeAndSend(...alerters: Alerter[]): Promise<void> {
  await pass(...alerters);
  later(QUIET_MS);
  await pass(...alerters);
}

/** These people, by id and name, under the map and far apart. */
export function underTheMap(people: Record<string, string>): Report {
  const { characters, ...report } = adaOnFoot({ footing: "below-ground" });
  return {
    ...report,
    characters: Object.entries(people).map(([id, name], index) => ({
      ...characters[0]!,
      id,
      name,
      pawn: { position: [1000 * (index + 1), 0, -500], parent: null },
    })),
  };
}
