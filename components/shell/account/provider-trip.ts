const KEY = "motorpool.provider-trip";

/** Where this tab goes when it is back from Discord or Steam: `next` if all went well, and else `back`. */
export interface Trip {
  next: string;
  back: string;
}

export function leaveFor({ url }: { url: string }, next: string): void {
  sessionStorage.setItem(KEY, JSON.stringify({ next, back: location.href } satisfies Trip));
  location.assign(url);
}

export function readTrip(): Trip {
  return JSON.parse(sessionStorage.getItem(KEY) ?? "null") ?? { next: "/", back: "/sign-in" };
}
