/** The sign-in page, set to lead back to an address. */
export function signInPath(back: string | null): string {
  return back && back !== "/" ? `/sign-in?${new URLSearchParams({ next: back })}` : "/sign-in";
}

/** Where to go after signing in. Anyone can write a link's `next`, so it may not lead off this site. */
export function addressAfterSignIn(next: string | null, origin: string): string {
  const url = URL.canParse(next ?? "/", origin) ? new URL(next ?? "/", origin) : undefined;
  return url?.origin === origin && url.href.startsWith(origin) ? url.href : `${origin}/`;
}
