/** A moment as `2031-05-23T18:00`, in the viewer's zone. */
export function toLocalInput(instant: string, timeZone: string): string {
  // Swedish is the locale that writes dates in the input's order.
  return new Date(instant)
    .toLocaleString("sv-SE", { timeZone, dateStyle: "short", timeStyle: "short" })
    .replace(" ", "T");
}

/** Undefined while the input is empty or half typed. */
export function fromLocalInput(text: string): string | undefined {
  const date = new Date(text);
  return date.getFullYear() >= 1970 && date.getFullYear() < 9999 ? date.toISOString() : undefined;
}
