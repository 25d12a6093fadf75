import { useEffect, useSyncExternalStore } from "react";

interface UnsavedWork {
  question: string;
  /** An address that can be gone to without losing the work. */
  keptAt?: string;
}

/** One entry for each piece of unsaved work on the page, so that several ask only once. */
const unsaved = new Set<UnsavedWork>();

const watchers = new Set<() => void>();

/** Time enough for the page to unload after a yes, without the browser asking again. */
const AGREED_FOR_MS = 2000;
let agreedAt = -Infinity;

/** Asks if anything is unsaved. Call it before code takes the person elsewhere, as `router.push` does. */
export function mayLeave(destination?: string): boolean {
  const first = [...unsaved].find(({ keptAt }) => !keptAt || location.origin + keptAt !== destination);
  if (!first) return true;
  if (!window.confirm(first.question)) return false;
  agreedAt = performance.now();
  return true;
}

function onUnload(event: Event): void {
  if (performance.now() > agreedAt + AGREED_FOR_MS) event.preventDefault();
}

function onClick(event: MouseEvent): void {
  const link = (event.target as Element).closest<HTMLAnchorElement>("a[href]:not([target], [download], [href^='#'])");
  const opensElsewhere = event.ctrlKey || event.metaKey || event.shiftKey;
  // Another site unloads the page, and then the browser asks.
  if (!link || opensElsewhere || link.origin !== location.origin || link.href === location.href || mayLeave(link.href))
    return;
  event.preventDefault();
  event.stopPropagation();
}

function onNavigate(event: Event): void {
  const { navigationType, hashChange, cancelable, destination } = event as Event & {
    navigationType: string;
    hashChange: boolean;
    destination: { url: string };
  };
  if (navigationType === "traverse" && cancelable && !hashChange && !mayLeave(destination.url)) event.preventDefault();
}

let listening: AbortController | undefined;

function listen(): AbortController {
  const controller = new AbortController();
  const { signal } = controller;
  window.addEventListener("beforeunload", onUnload, { signal });
  document.addEventListener("click", onClick, { capture: true, signal });
  (window as { navigation?: EventTarget }).navigation?.addEventListener("navigate", onNavigate, { signal });
  return controller;
}

function update(): void {
  listening?.abort();
  listening = unsaved.size > 0 ? listen() : undefined;
  agreedAt = -Infinity;
  for (const watcher of watchers) watcher();
}

function watch(watcher: () => void): () => void {
  watchers.add(watcher);
  return () => watchers.delete(watcher);
}

export function useHasUnsavedWork(): boolean {
  return useSyncExternalStore(
    watch,
    () => unsaved.size > 0,
    () => false,
  );
}

/** Asks before unsaved work is dropped by a link, the palette, Back, a reload or closing the tab. */
export function useLeaveWarning(
  isUnsaved: boolean,
  question = "Your changes are not saved. Leave anyway?",
  keptAt?: string,
): void {
  useEffect(() => {
    if (!isUnsaved) return;
    const work = { question, keptAt };
    unsaved.add(work);
    update();
    return () => {
      unsaved.delete(work);
      update();
    };
  }, [isUnsaved, question, keptAt]);
}
