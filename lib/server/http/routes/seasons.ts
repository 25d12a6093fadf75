import { routes } from "@/lib/server/http/context";
import { previewSeason } from "@/lib/server/seasons/preview";
import { currentSeason, startSeason } from "@/lib/server/seasons/seasons";

export const seasons = routes.seasons.router({
  current: routes.seasons.current.handler(({ context }) => currentSeason(context.store.db)),
  preview: routes.seasons.preview.handler(({ context }) =>
    previewSeason(context.store.db, context.app.settings.dataFolder),
  ),
  start: routes.seasons.start.handler(({ input, context }) =>
    startSeason(context, input, context.app.settings.dataFolder),
  ),
});
