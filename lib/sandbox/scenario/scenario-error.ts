const MAX_PROBLEMS_SHOWN = 10;

/** A scenario that cannot be used. Each problem is a sentence that starts with the path of its field. */
export class ScenarioError extends Error {
  override name = "ScenarioError";

  constructor(readonly problems: string[]) {
    const unshown = problems.length - MAX_PROBLEMS_SHOWN;
    super([...problems.slice(0, MAX_PROBLEMS_SHOWN), ...(unshown > 0 ? [`And ${unshown} more.`] : [])].join("\n"));
  }
}

/** Such as `steps[2].who`. */
export function pathText(path: readonly PropertyKey[]): string {
  return path
    .map((key, index) => (typeof key === "number" ? `[${key}]` : `${index === 0 ? "" : "."}${String(key)}`))
    .join("");
}
