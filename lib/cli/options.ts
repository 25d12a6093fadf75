import { InvalidArgumentError, Option } from "commander";
import { rulesNamed, type Rules } from "@/lib/possession/switches";

export interface DataOptions {
  data?: string;
}

export function dataOption(): Option {
  return new Option("--data <dir>", "the embedded database's folder (default: ./motorpool-data)");
}

export function wholeNumber(min: number, max: number): (text: string) => number {
  return (text) => {
    const value = /^\d+$/.test(text) ? Number(text) : NaN;
    if (!(value >= min && value <= max)) throw new InvalidArgumentError(`Give a whole number from ${min} to ${max}.`);
    return value;
  };
}

export function originArgument(text: string): string {
  const url = URL.canParse(text) ? new URL(text) : null;
  if (!url || !/^https?:$/.test(url.protocol))
    throw new InvalidArgumentError("Give an address that starts with http:// or https://.");
  return url.origin;
}

export function secretArgument(advice: string): (text: string) => string {
  return (text) => {
    if (!/^[\w-]+$/.test(text.trim())) throw new InvalidArgumentError(advice);
    return text.trim();
  };
}

export function rulesOption(byDefault: Rules): Option {
  return new Option("--rules <rules>", "hardened, as-shipped, or switches with commas")
    .default(byDefault)
    .argParser((text): Rules => {
      try {
        return rulesNamed(text);
      } catch (error) {
        throw new InvalidArgumentError((error as Error).message);
      }
    });
}
