// `motorpool project check` as it ships, on a made-up project and on one with ten times the unrelated files.
import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { readShape } from "@/lib/formats/model/read-shape";
import { collider, instance, override, prefabOf, renderer, vehicle } from "@/lib/formats/prefab/testing";
import { list, node, vmdl } from "@/lib/formats/vmdl/testing";
import { demoModels } from "@/lib/server/demo/models";
import { subdivide } from "./support/subdivide";
import { figure, percentile } from "./support/targets";

const [FILES, VEHICLES, TRIANGLES, RUNS] = [20_000, 50, 20_000, 3];
/** A twentieth of the unrelated files are prefabs, which have to be read to be ruled out. */
const ENDINGS =
  "prefab vmdl fbx vmat vmat png png png png png vmdl_c vmat_c vtex_c vtex_c vtex_c sound wav vsnd_c cs cs".split(" ");
const COMMAND = path.join(import.meta.dirname, "../bin/motorpool.js");
const REPORT_MEMORY =
  "data:text/javascript,process.on('exit',()=>console.error('peak',process.resourceUsage().maxRSS))";

function objOf(triangles: Float32Array): string {
  const lines = [];
  for (let at = 0; at < triangles.length; at += 3) {
    lines.push(`v ${[1, 2, 0].map((axis) => triangles[at + axis]!.toFixed(4)).join(" ")}`);
    if (at % 9 === 6) lines.push("f -3 -2 -1");
  }
  return lines.join("\n");
}

const { parts } = await readShape((await demoModels()).find(({ key }) => key === "sedan")!.glb);
const body = objOf(subdivide(Float32Array.from(parts.flatMap(({ triangles }) => [...triangles])), TRIANGLES));
const unrelatedPrefab = prefabOf({
  Children: Array(10).fill({ Components: [renderer("props/crate.vmdl"), collider()] }),
});

function makeProject(unrelated: number): string {
  const root = mkdtempSync(path.join(tmpdir(), "motorpool-bench-"));
  function save(name: string, text: string): void {
    mkdirSync(path.dirname(path.join(root, name)), { recursive: true });
    writeFileSync(path.join(root, name), text);
  }
  save("game.sbproj", "{}");
  for (let car = 0; car < VEHICLES; car++) {
    const [model, filename] = [`cars/${car}/body.vmdl`, `cars/${car}/body.obj`];
    save(`Assets/${filename}`, body);
    save(`Assets/${model}`, vmdl(list("RenderMeshList", node("RenderMeshFile", { filename }))));
    const own = { Components: [renderer(model, { __guid: "look" }), vehicle()] };
    const variant = instance("cars/car_0.prefab", { PropertyOverrides: [override("look", "Model", model)] });
    save(`Assets/cars/car_${car}.prefab`, prefabOf(car % 2 === 0 ? own : variant));
  }
  for (let file = 0; file < unrelated; file++) {
    const ending = ENDINGS[file % ENDINGS.length]!;
    save(
      `Assets/set_${Math.floor(file / 2000)}/prop_${Math.floor(file / 40)}/${file}.${ending}`,
      ending === "prefab" ? unrelatedPrefab : "",
    );
  }
  return root;
}

function check(root: string): { seconds: number; megabytes: number } {
  const start = performance.now();
  const args = ["--import", REPORT_MEMORY, COMMAND, "project", "check", root, "--json"];
  const { stdout, stderr } = spawnSync(process.execPath, args, { encoding: "utf8", maxBuffer: 2 ** 26 });
  const seconds = (performance.now() - start) / 1000;
  const checked = (JSON.parse(stdout) as { vehicles: { verdict: string | null }[] }).vehicles.filter(
    ({ verdict }) => verdict,
  );
  if (checked.length !== VEHICLES)
    throw new Error(`${checked.length} of ${VEHICLES} vehicles were checked.\n${stderr}`);
  return { seconds, megabytes: Number(/peak (\d+)/.exec(stderr)![1]) / 1024 };
}

const roots = [makeProject(FILES), makeProject(10 * FILES)];
try {
  // The sizes take turns, so that a busy moment slows them alike.
  const runs = Array.from({ length: RUNS }, () => roots.map(check));
  const [usual, large] = [0, 1].map((size) =>
    percentile(
      runs.map((run) => run[size]!.seconds),
      0.5,
    ),
  );
  figure(
    `${VEHICLES} vehicles of ${TRIANGLES.toLocaleString("en")} triangles among ${FILES.toLocaleString("en")} files`,
    usual!,
    "s",
    { under: 20 },
  );
  figure("Its peak memory", Math.max(...runs.map(([run]) => run!.megabytes)), "MB", { under: 1000 });
  figure("Ten times the unrelated files", large! / usual!, "times", { atMost: 2 });
} finally {
  for (const root of roots) rmSync(root, { recursive: true });
}
