import { useEffect } from "react";

/** Has the browser ask before the tab is closed or reloaded. */
export function useLeaveWarning(hasUnsavedWork: boolean): void {
  useEffect(() => {
    if (!hasUnsavedWork) return;
    const ask = (event: Event): void => event.preventDefault();
    window.addEventListener("beforeunload", ask);
    return () => window.removeEventListener("beforeunload", ask);
  }, [hasUnsavedWork]);
}

/** Asks before a link is followed within the app, which the browser does not count as leaving. */
export function useLinkWarning(hasUnsavedWork: boolean, question: string): void {
  useEffect(() => {
    if (!hasUnsavedWork) return;
    function ask(event: MouseEvent): void {
      const link = (event.target as Element).closest("a[href]:not([target], [download], [href^='#'])");
      const opensElsewhere = event.ctrlKey || event.metaKey || event.shiftKey;
      if (link && !opensElsewhere && !window.confirm(question)) event.preventDefault();
    }
    document.addEventListener("click", ask, { capture: true });
    return () => document.removeEventListener("click", ask, { capture: true });
  }, [hasUnsavedWork, question]);
}
