import type { Command } from "commander";
import { boundsOfPoints, sizeOf } from "@/lib/space/box";
import { engineVector } from "@/lib/vehicle/vector-text";
import { rounded } from "@/lib/space/vector";
import { writeOutput } from "./files";
import { printColumns, printJson, printMarkers, printWarnings } from "./print";

export function addModelCommands(program: Command): void {
  const model = program.command("model").description("look at a prefab, a .vmdl, or a GLB, glTF, FBX or OBJ model");
  model
    .command("inspect")
    .description("print the triangle count, the size and bounds before calibration, and the seat and exit markers")
    .argument("<file>")
    .option("--json", "print JSON")
    .action(inspect);
  model
    .command("convert")
    .description("write a model as one self-contained GLB, which the API takes as a shape")
    .argument("<file>")
    .requiredOption("--out <file>", "the GLB to write")
    .action(convert);
}

async function inspect(file: string, { json }: { json?: boolean }): Promise<void> {
  const { readShapeFile } = await import("./model-files");
  const { shape, warnings } = await readShapeFile(file);
  const parts = shape.parts.map(({ name, helper, triangles }) => ({ name, helper, triangles: triangles.length / 9 }));
  const triangles = parts.reduce((sum, part) => sum + part.triangles, 0);
  const size = rounded(sizeOf(boundsOfPoints(shape.parts.map((part) => part.triangles))));
  const visible = shape.parts.filter((part) => !part.helper).map((part) => part.triangles);
  const { min, max } = boundsOfPoints(visible);
  const bounds = visible.length > 0 ? { min: rounded(min), max: rounded(max) } : null;
  const markers = shape.markers.map((marker) => ({ ...marker, offset: rounded(marker.offset) }));
  printWarnings(warnings);
  if (json) return printJson({ triangles, size, bounds, markers, parts });

  const helpers = parts.filter((part) => part.helper).length;
  printColumns([
    ["Triangles", triangles.toLocaleString("en")],
    ["Size", `${size.map((side) => side.toFixed(1)).join(" × ")} in (forward, across, up)`],
    ["Visible", bounds ? `from ${engineVector(bounds.min)} to ${engineVector(bounds.max)}` : "nothing"],
    ["Parts", helpers > 0 ? `${parts.length} (${helpers} for collision)` : `${parts.length}`],
  ]);
  printMarkers(markers);
}

async function convert(file: string, { out }: { out: string }): Promise<void> {
  const { readShapeFile } = await import("./model-files");
  const { glb, warnings } = await readShapeFile(file);
  printWarnings(warnings);
  await writeOutput(out, glb);
  console.log(`Wrote ${out}.`);
}
