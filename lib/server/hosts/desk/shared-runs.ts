/** Runs a task one at a time. Calls that come during one run share the next. */
export function sharedRuns(task: () => Promise<void>): () => Promise<void> {
  let running: Promise<void> = Promise.resolve();
  let next: Promise<void> | undefined;
  return () => {
    next ??= running.then(() => {
      next = undefined;
      return task();
    });
    running = next.catch(() => {});
    return next;
  };
}
