import { InvalidArgumentError, type Command } from "commander";
import { checkPrefabSize } from "@/lib/formats/prefab/limits";
import { OFFSET_NAMES } from "@/lib/layout/offsets";
import { engineVector, parseVector, PROPERTY_NAMES } from "@/lib/layout/vector-text";
import type { Vec3 } from "@/lib/space/vector";
import { readInput, writeOutput } from "./files";
import { printColumns, printJson, printMarkers, printWarnings } from "./print";

interface WriteOptions {
  driver?: Vec3;
  passenger?: Vec3;
  exit?: Vec3;
  out?: string;
}

export function addPrefabCommands(program: Command): void {
  const prefab = program.command("prefab").description("read and write the offsets in a vehicle's prefab");
  prefab
    .command("read")
    .description("print the three offsets, and the seat and exit markers")
    .argument("<file>")
    .option("--json", "print JSON")
    .action(read);
  prefab
    .command("write")
    .description("set offsets, and leave every other byte as it is")
    .argument("<file>")
    .option("--driver <x,y,z>", PROPERTY_NAMES.driverSeatOffset, vector)
    .option("--passenger <x,y,z>", PROPERTY_NAMES.passengerSeatOffset, vector)
    .option("--exit <x,y,z>", PROPERTY_NAMES.exitOffset, vector)
    .option("--out <file>", "write there, and leave the prefab alone")
    .action(write);
}

function vector(text: string): Vec3 {
  const parsed = parseVector(text);
  if ("problem" in parsed) throw new InvalidArgumentError(parsed.problem);
  return parsed.vector;
}

async function read(file: string, { json }: { json?: boolean }): Promise<void> {
  const { readPrefab } = await import("@/lib/formats/prefab/read-prefab");
  const { offsets, markers, warnings } = readPrefab(await readInput(file, checkPrefabSize));
  printWarnings(warnings);
  if (json) return printJson({ ...offsets, markers });
  printColumns(
    OFFSET_NAMES.map((name) => [PROPERTY_NAMES[name], offsets[name] ? engineVector(offsets[name]) : "not set"]),
  );
  printMarkers(markers);
}

async function write(file: string, { driver, passenger, exit, out }: WriteOptions): Promise<void> {
  const { writePrefab } = await import("@/lib/formats/prefab/write-prefab");
  const before = await readInput(file, checkPrefabSize);
  const after = writePrefab(before, { driverSeatOffset: driver, passengerSeatOffset: passenger, exitOffset: exit });
  // Touching the file would make the engine's editor compile it again.
  if (out === undefined && Buffer.compare(before, after) === 0) return console.log(`Nothing to change in ${file}.`);
  await writeOutput(out ?? file, after);
  console.log(`Wrote ${out ?? file}.`);
}
