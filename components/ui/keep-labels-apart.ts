import { useLayoutEffect } from "react";
import { layOutLabels, type Label, type Shift } from "./label-layout";

const WHILE_MOVING_MS = 100;

const shifts = new WeakMap<Element, Shift>();

/** Where a label would be if it had not been moved. */
function measure(element: HTMLElement | SVGElement): Label {
  const { left, top, width, height } = element.getBoundingClientRect();
  const [right, down] = shifts.get(element) ?? [0, 0];
  return { left: left - right, top: top - down, width, height, priority: Number(element.dataset.label) };
}

/**
 * Keeps the elements that are marked `data-label={priority}` from overprinting each other, and hides those that have no
 * room. It sets their `translate` and `visibility`, and `--raised` (a number of pixels) for a line down to where they belong.
 */
export function keepLabelsApart(frame: Element, reach: number): void {
  const elements = [...frame.querySelectorAll<HTMLElement | SVGElement>("[data-label]:not([hidden])")];
  layOutLabels(elements.map(measure), frame.getBoundingClientRect(), reach).forEach((shift, index) => {
    const element = elements[index]!;
    const [right, down] = (shift ?? [0, 0]).map(Math.round) as Shift;
    element.style.visibility = shift ? "" : "hidden";
    if (String(shifts.get(element)) === String([right, down])) return;
    shifts.set(element, [right, down]);
    element.style.translate = `${right}px ${down}px`;
    element.style.setProperty("--raised", `${Math.max(0, -down)}`);
  });
}

/** Does so after each render, when the frame's size changes, and for as long after as what is in it may be moving. */
export function useLabelsApart(frame: Element | null, reach: number, movesForMs = 0): void {
  useLayoutEffect(() => {
    if (!frame) return;
    const stillAt = performance.now() + movesForMs;
    let timer: number | undefined;
    function arrange(): void {
      clearTimeout(timer);
      keepLabelsApart(frame!, reach);
      if (performance.now() < stillAt) timer = window.setTimeout(arrange, WHILE_MOVING_MS);
    }
    // An observer also reports once at its start, before the paint.
    const observer = new ResizeObserver(arrange);
    observer.observe(frame);
    return () => {
      observer.disconnect();
      clearTimeout(timer);
    };
  });
}
