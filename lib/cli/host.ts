import { Option, type Command } from "commander";
import { nameOfRules } from "@/lib/possession/switches";
import type { TownOptions } from "@/lib/sandbox/builders/town";
import { originArgument, rulesOption, secretArgument, wholeNumber } from "./options";
import { printable } from "./print";

const MAX_BOTS = 256;
const ANSWER_WITHIN_MS = 10_000;

interface HostOptions extends Omit<TownOptions, "faultsPerHour"> {
  url: string;
  key: string;
  faults: number;
}

export function addHostCommand(program: Command): void {
  program
    .command("host")
    .description("run the sandbox as a simulated game server, until it is interrupted")
    .requiredOption("--url <url>", "Motorpool's address, such as http://127.0.0.1:8080", originArgument)
    .addOption(
      new Option("--key <key>", "a key from `motorpool key add`")
        .env("MOTORPOOL_KEY")
        .argParser(secretArgument("Give the key as `motorpool key add` printed it."))
        .makeOptionMandatory(),
    )
    .option("--bots <n>", "how many characters play", wholeNumber(0, MAX_BOTS), 16)
    .addOption(rulesOption("as-shipped"))
    .option("--seed <n>", "what the bots' choices follow from", wholeNumber(0, 1_000_000_000), 1)
    .option("--faults <n>", "mishaps an hour for each bot; with any, three start in trouble", wholeNumber(0, 3600), 4)
    .action(runHost);
}

async function runHost({ url, key, faults, ...town }: HostOptions): Promise<void> {
  const { connect } = await import("@/lib/api/connect");
  const { statusOf } = await import("@/lib/api/errors");
  const { runSimulatedHost } = await import("@/lib/server/demo/simulated-host/simulated-host");

  const api = connect({
    origin: url,
    headers: { authorization: `Bearer ${key}` },
    fetch: (request) => fetch(request, { signal: AbortSignal.timeout(ANSWER_WITHIN_MS) }),
  });

  await runSimulatedHost(api.host, {
    ...town,
    faultsPerHour: faults,
    say: (sentence) => console.log(printable(sentence)),
    onOpen({ simulation: { world } }) {
      const cast = `characters: ${world.characters.size}; vehicles: ${world.vehicles.size}`;
      console.log(`Reporting to ${url}. Rules: ${nameOfRules(town.rules)}; ${cast}.`);
    },
  }).catch((error: unknown) => {
    const isUnreachable = error instanceof DOMException || (error instanceof TypeError && error.cause);
    if (isUnreachable) throw new Error(`Nothing answers at ${url}. Is Motorpool running there?`);
    if (statusOf(error) === 401) throw new Error(`${url} refused the key: it is unknown there, or was revoked.`);
    throw error;
  });
}
