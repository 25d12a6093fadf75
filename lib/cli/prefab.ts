import path from "node:path";
import { InvalidArgumentError, type Command } from "commander";
import { OFFSET_NAMES } from "@/lib/vehicle/offsets";
import { engineVector, parseVector, PROPERTY_NAMES } from "@/lib/vehicle/vector-text";
import type { Vec3 } from "@/lib/space/vector";
import { writeOutput } from "./files";
import { printable, printColumns, printJson, printMarkers, printWarnings } from "./print";

interface WriteOptions {
  driver?: Vec3;
  passenger?: Vec3;
  exit?: Vec3;
  out?: string;
  override?: boolean;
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
    .description("set offsets, each in the file that decides it, and leave every other byte as it is")
    .argument("<file>")
    .option("--driver <x,y,z>", PROPERTY_NAMES.driverSeatOffset, vector)
    .option("--passenger <x,y,z>", PROPERTY_NAMES.passengerSeatOffset, vector)
    .option("--exit <x,y,z>", PROPERTY_NAMES.exitOffset, vector)
    .option("--out <file>", "write there, and leave the prefab alone")
    .option("--override", "in a variant, override an inherited offset, and leave its base alone")
    .action(write);
}

function vector(text: string): Vec3 {
  const parsed = parseVector(text);
  if ("problem" in parsed) throw new InvalidArgumentError(parsed.problem);
  return parsed.vector;
}

async function read(file: string, { json }: { json?: boolean }): Promise<void> {
  const { prefab } = await (await import("./prefab-files")).openPrefabFile(file);
  const { offsets, markers, malformed, problem, warnings } = prefab;
  if (malformed.length > 0) throw new Error(malformed.join("\n"));
  printWarnings(problem ? [...warnings, problem] : warnings);
  if (json) return printJson({ ...offsets, markers });
  printColumns(
    OFFSET_NAMES.map((name) => [PROPERTY_NAMES[name], offsets[name] ? engineVector(offsets[name]) : "not set"]),
  );
  printMarkers(markers);
}

async function write(name: string, { driver, passenger, exit, out, override }: WriteOptions): Promise<void> {
  const [{ openPrefabFile }, { writePrefab }] = await Promise.all([
    import("./prefab-files"),
    import("@/lib/formats/prefab/write-prefab"),
  ]);
  const { file, root } = await openPrefabFile(name);
  const offsets = { driverSeatOffset: driver, passengerSeatOffset: passenger, exitOffset: exit };
  // A copy must hold all that was asked for, and change nothing else.
  const written = writePrefab(file, offsets, { override: override || out !== undefined });
  if (out !== undefined) {
    await writeOutput(out, (written[0] ?? file).bytes);
    return console.log(`Wrote ${out}.`);
  }
  // Touching the file would make the engine's editor compile it again.
  if (written.length === 0) console.log(`Nothing to change in ${name}.`);
  for (const { path: changed, bytes, offsets } of written) {
    await writeOutput(path.join(root, changed), bytes);
    const inherited = offsets.map((offset) => PROPERTY_NAMES[offset]).join(" and ");
    const toBase = `Wrote ${changed}, from which ${name} inherits ${inherited}. Every prefab that inherits from it follows; --override changes one alone.`;
    console.log(changed === file.path ? `Wrote ${name}.` : printable(toBase));
  }
}
