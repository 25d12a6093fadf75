import { InvalidArgumentError, Option } from "commander";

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
