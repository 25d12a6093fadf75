const NAME = "motorpool-zone";
const YEAR_SECONDS = 365 * 24 * 60 * 60;

/** Leaves the browser's time zone for the server, so that a first paint has its times right. */
export function rememberZone(): void {
  const zone = encodeURIComponent(Intl.DateTimeFormat().resolvedOptions().timeZone);
  document.cookie = `${NAME}=${zone}; path=/; max-age=${YEAR_SECONDS}; samesite=lax`;
}

export function rememberedZone(cookies: { get: (name: string) => { value: string } | undefined }): string {
  const timeZone = cookies.get(NAME)?.value ?? "UTC";
  try {
    new Intl.DateTimeFormat("en", { timeZone });
    return timeZone;
  } catch {
    return "UTC";
  }
}
