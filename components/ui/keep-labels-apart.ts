import { useLayoutEffect } from "react";
import { layOutLabels, type Label, type Shift } from "./label-layout";

const shifts = new WeakMap<Element, Shift>();

/** Where a label would be if it had not been moved. */
function measure(element: HTMLElement): Label {
  const { left, top, width, height } = element.getBoundingClientRect();
  const [right, down] = shifts.get(element) ?? [0, 0];
  return { left: left - right, top: top - down, width, height, priority: Number(element.dataset.label) };
}

/**
 * Keeps the elements that are marked `data-label={priority}` from overprinting each other, and hides those that have no
 * room. It sets their `translate` and `visibility`, and `--raised` (a number of pixels) for a line down to where they belong.
 */
export function keepLabelsApart(frame: Element, reach: number): void {
  const elements = [...frame.querySelectorAll<HTMLElement>("[data-label]:not([hidden])")];
  layOutLabels(elements.map(measure), frame.getBoundingClientRect(), reach).forEach((shift, index) => {
    const element = elements[index]!;
    const [right, down] = (shift ?? [0, 0]).map(Math.round) as Shift;
    shifts.set(element, [right, down]);
    element.style.visibility = shift ? "" : "hidden";
    element.style.translate = `${right}px ${down}px`;
    element.style.setProperty("--raised", `${Math.max(0, -down)}`);
  });
}

/** Does so after each render, and when the frame's size changes. */
export function useLabelsApart(frame: Element | null, reach: number): void {
  useLayoutEffect(() => {
    if (!frame) return;
    // An observer also reports once at its start, before the paint.
    const observer = new ResizeObserver(() => keepLabelsApart(frame, reach));
    observer.observe(frame);
    return () => observer.disconnect();
  });
}
