import { useMemo, useSyncExternalStore } from "react";

const COLORS = [
  "driver",
  "passenger",
  "exit",
  "player-controlled",
  "entering",
  "vehicle-controlled",
  "exiting",
  "unavailable",
  "accent",
  "success",
  "warning",
  "danger",
  "ink",
  "muted",
  "line",
  "line-strong",
  "surface",
  "sunken",
  "hover",
  "viewport",
  "grid",
] as const;

export type PaletteColor = (typeof COLORS)[number];
export type Palette = Record<PaletteColor, string> & { dark: boolean };

function watchTheme(onChange: () => void): () => void {
  const observer = new MutationObserver(onChange);
  observer.observe(document.documentElement, { attributeFilter: ["class"] });
  return () => observer.disconnect();
}

/** The style sheet's colours in the present theme, for what CSS cannot reach, such as WebGL. Grey on the server. */
export function usePalette(): Palette {
  const dark = useSyncExternalStore(
    watchTheme,
    () => document.documentElement.classList.contains("dark"),
    () => undefined,
  );
  return useMemo(() => {
    const style = dark === undefined ? undefined : getComputedStyle(document.documentElement);
    const colors = COLORS.map((name) => [name, style?.getPropertyValue(`--color-${name}`) ?? "gray"]);
    return { ...Object.fromEntries(colors), dark: dark ?? false } as Palette;
  }, [dark]);
}
