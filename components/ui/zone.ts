import { createContext, use } from "react";
import { useHydrated } from "./use-hydrated";

/** The zone that this browser left in a cookie, with which the server wrote the page's times. */
export const ZoneCookieContext = createContext("UTC");

let browserZone: string | undefined;

/** The viewer's time zone, such as Europe/Berlin. */
export function useZone(): string {
  const remembered = use(ZoneCookieContext);
  return useHydrated() ? (browserZone ??= Intl.DateTimeFormat().resolvedOptions().timeZone) : remembered;
}
