import type { App } from "./app";

/** State that a subject keeps in memory, made on first use. Tests run several apps in one process. */
export function perApp<State>(create: (app: App) => State): (app: App) => State {
  const states = new WeakMap<App, State>();
  return (app) => {
    if (!states.has(app)) states.set(app, create(app));
    return states.get(app)!;
  };
}
