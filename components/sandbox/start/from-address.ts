import { handedOverScenario } from "@/components/viewport/open-in-sandbox";
import { api } from "@/lib/api/client";
import { EXAMPLES, type ExampleName } from "@/lib/sandbox/examples";
import { mainCharacterOf } from "@/lib/sandbox/scenario/declarations";
import { ticksOf } from "@/lib/sandbox/scenario/time";
import { openPlayer, type Opening } from "../player/open-player";
import type { Player } from "../player/player";
import { copyFleet } from "./copy-fleet";

/** Opens what the page's query names: paused at the moment `at` if there is one, and otherwise playing any steps. */
export async function openAddress(query: URLSearchParams): Promise<Player> {
  const player = await openPlayer(await openingOf(query));
  const at = Number.parseFloat(query.get("at") ?? "");
  const { characters, steps } = player.state.info;
  const who = query.get("who") ?? (query.has("example") ? mainCharacterOf(steps) : undefined);
  if (who !== undefined && characters.has(who)) player.takeControl(who);
  if (query.has("compare")) await player.compareAt(ticksOf(at || 0));
  else if (Number.isFinite(at)) player.seek(ticksOf(at));
  else if (player.state.live.end > 0) player.play();
  return player;
}

async function openingOf(query: URLSearchParams): Promise<Opening> {
  const [saved, example] = [query.get("saved"), query.get("example")];
  if (saved !== null) {
    const { scenario, note, author } = await api.scenarios.get({ id: saved });
    return { source: { scenario }, notes: note ? [`${author}: ${note}`] : [] };
  }
  if (example !== null) {
    if (!Object.hasOwn(EXAMPLES, example)) throw new Error(`The gallery has no scenario called “${example}”.`);
    return { source: { scenario: EXAMPLES[example as ExampleName] } };
  }
  if (query.has("from")) {
    const handedOver = query.get("from") === "page" ? handedOverScenario() : null;
    if (!handedOver) throw new Error("This scenario was not saved, and has gone. Open it again from where it came.");
    return { source: { scenario: handedOver.scenario }, notes: handedOver.notes };
  }
  const { party, notes } = await copyFleet(query.getAll("vehicle"), query.getAll("character"));
  return { source: { party }, notes };
}
