import { useEffect, useEffectEvent } from "react";

/** What a key does on a page, or nothing if the page has no use for it. */
export type ActionFor = (event: KeyboardEvent) => (() => void) | undefined;

const LAYERS = "[role=dialog], [role=menu]";
const TEXT_FIELDS = "input:not([type=range], [type=radio], [type=checkbox], [type=file]), textarea";

const PRESSING = [" ", "Enter"];
const STEPPING = ["ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown", "Home", "End"];

/** The keys that each kind of control cannot be worked without. */
const CONTROL_KEYS: [selector: string, keys: string[]][] = [
  ["button, a, summary, select, input:not([type=range]), [role=button]", PRESSING],
  ["select, input[type=radio], input[type=range], [role=tab]", STEPPING],
  ["[role=tabpanel]", [...STEPPING, "PageUp", "PageDown"]],
];

function isWithin({ target }: Event, selector: string): boolean {
  return target instanceof Element && target.closest(selector) !== null;
}

/** Whether a key or a paste is meant for a text field, a dialog or a menu, and so not for the page. */
export function isTaken(event: Event): boolean {
  return isWithin(event, `${LAYERS}, ${TEXT_FIELDS}`);
}

/**
 * A page's own keys, which work wherever the focus is, with three exceptions. A dialog or a menu has every key. A text
 * field has all but those with Ctrl or ⌘. A control that was reached by Tab has the keys that work it, which one that
 * was clicked has not. Esc leaves a field or a control.
 */
export function usePageKeys(actionFor: ActionFor): void {
  const findAction = useEffectEvent(actionFor);

  useEffect(() => {
    // `:focus-visible` cannot tell this: a key pressed after a click makes it match.
    let wasClicked = false;

    function onKeyDown(event: KeyboardEvent): void {
      const { key, target, ctrlKey, metaKey } = event;
      if (key === "Tab") wasClicked = false;
      if (key === "Escape" || !(target instanceof HTMLElement || target instanceof SVGElement)) return;
      if (ctrlKey || metaKey ? isWithin(event, LAYERS) : isTaken(event)) return;
      const worksControl = CONTROL_KEYS.some(([selector, keys]) => keys.includes(key) && target.matches(selector));
      const action = (wasClicked || !worksControl) && findAction(event);
      if (!action) return;
      event.preventDefault();
      event.stopPropagation();
      // Some browsers work a select or a button in spite of `preventDefault`.
      if (worksControl) target.blur();
      action();
    }

    // This one bubbles, so that a field first drops what was typed, and an open tooltip closes.
    function onEscape(event: KeyboardEvent): void {
      if (event.key !== "Escape" || event.defaultPrevented || isWithin(event, LAYERS)) return;
      (document.activeElement as HTMLElement | null)?.blur();
      findAction(event)?.();
    }

    const listening = new AbortController();
    const { signal } = listening;
    window.addEventListener("pointerdown", () => (wasClicked = true), { signal, capture: true });
    window.addEventListener("keydown", onKeyDown, { signal, capture: true });
    window.addEventListener("keydown", onEscape, { signal });
    return () => listening.abort();
  }, []);
}
