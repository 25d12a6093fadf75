"use client";

import { Bell, BellOff } from "lucide-react";
import { useEffect, useEffectEvent, useSyncExternalStore, type ReactElement } from "react";
import { toast } from "sonner";
import { Button } from "@/components/ui/button";
import type { HostUpdate, HostView } from "@/lib/api/contract/desk";
import { listen } from "@/lib/api/live";
import type { Inspect } from "./desk-params";
import { Newcomers, noticeOf } from "./newcomers";

const STORED = "motorpool.desk-notices";

function onChoice(listener: () => void): () => void {
  addEventListener("storage", listener);
  return () => removeEventListener("storage", listener);
}

const isChosen = (): boolean => localStorage.getItem(STORED) === "on" && window.Notification?.permission === "granted";

function choose(isOn: boolean): void {
  localStorage.setItem(STORED, isOn ? "on" : "off");
  // The browser tells only the other tabs.
  dispatchEvent(new Event("storage"));
}

async function switchOn(): Promise<void> {
  if (!isSecureContext) return void toast.error("Browsers notify only for https addresses, and for localhost.");
  try {
    if ((await Notification.requestPermission()) !== "granted")
      return void toast.error("The browser blocks notifications from Motorpool. Allow them in its site settings.");
    new Notification("Notifications are on", { body: "While the desk is open, you hear when someone needs help." });
    choose(true);
  } catch {
    toast.error("This browser does not let a page notify. An admin can set up alerts to Discord instead.");
  }
}

interface BrowserNoticesProps {
  /** Those that the desk is showing. */
  hosts: HostView[];
  onInspect: Inspect;
}

/** A switch, and while it is on a notification for whoever comes to need help while the desk is in the background. */
export function BrowserNotices({ hosts, onInspect }: BrowserNoticesProps): ReactElement {
  const isOn = useSyncExternalStore(onChoice, isChosen, () => false);

  const notify = useEffectEvent((newcomers: Newcomers, update: HostUpdate) => {
    const arrived = newcomers.take(hosts, update, Date.now());
    if (!arrived || document.hasFocus()) return;
    const { title, ...options } = noticeOf(arrived);
    const notification = new Notification(title, options);
    notification.onclick = () => {
      notification.close();
      window.focus();
      onInspect({ hostId: arrived.host.id, characterId: arrived.people[0].character.id });
    };
  });

  // It listens for itself, because the board is redrawn on a timer, which a hidden tab runs once a minute.
  useEffect(() => {
    if (!isOn) return;
    const newcomers = new Newcomers();
    return listen(({ topic, data }) => topic === "report" && notify(newcomers, data as HostUpdate));
  }, [isOn]);

  return (
    <Button icon={isOn ? Bell : BellOff} aria-pressed={isOn} onClick={() => (isOn ? choose(false) : switchOn())}>
      <span className="max-sm:sr-only">Notify me</span>
    </Button>
  );
}
