// The designer's checks, on the demo sedan with its surfaces divided into many small triangles.
import { readShape } from "@/lib/formats/model/read-shape";
import type { Shape } from "@/lib/formats/model/shape";
import { UNCALIBRATED } from "@/lib/layout/calibration";
import { checkLayout } from "@/lib/layout/checks";
import { exitMap } from "@/lib/layout/exit-map";
import { openGeometry, prepareGeometry } from "@/lib/layout/geometry";
import { OFFSET_NAMES, type Offsets } from "@/lib/vehicle/offsets";
import { suggestLayout } from "@/lib/layout/suggest";
import { runTrials } from "@/lib/layout/trials";
import { demoModels } from "@/lib/server/demo/models";
import { add } from "@/lib/space/vector";
import { subdivide } from "./support/subdivide";
import { figure, percentile } from "./support/targets";

const SIZES = [20_000, 200_000, 2_000_000];
const TARGET_SIZE = 200_000;
const MOVES = 6000;

const sedan = (await demoModels()).find(({ key }) => key === "sedan")!;
const { parts } = await readShape(sedan.glb);
const coarse = Float32Array.from(parts.flatMap(({ triangles }) => [...triangles]));

function timed<Result>(work: () => Result): [milliseconds: number, result: Result] {
  const start = performance.now();
  const result = work();
  return [performance.now() - start, result];
}

/** Each point in turn is dragged in loops through the cabin, the bodywork, the roof and the ground around. */
function layoutAt(move: number): Offsets {
  const name = OFFSET_NAMES[move % OFFSET_NAMES.length]!;
  const wander = (reach: number, period: number): number => reach * Math.sin(move / period);
  return { ...sedan.offsets, [name]: add(sedan.offsets[name], [wander(70, 97), wander(55, 61), wander(30, 43)]) };
}

// Without markers, so that a suggestion has to search the mesh.
const vehicles = SIZES.map((size) => {
  const shape: Shape = { parts: [{ name: "Body", helper: false, triangles: subdivide(coarse, size) }], markers: [] };
  const [preparing, geometry] = timed(() => openGeometry(prepareGeometry(shape, UNCALIBRATED)));
  return { size, label: `${size.toLocaleString("en")} triangles`, preparing, geometry, moves: [] as number[] };
});
globalThis.gc?.();

// The sizes take turns, so that a busy moment slows them all alike.
let faulty = 0;
for (let move = 0; move < MOVES; move++) {
  for (const { size, geometry, moves } of move % 2 === 0 ? vehicles : vehicles.toReversed()) {
    const [time, checks] = timed(() => checkLayout(geometry, layoutAt(move)));
    moves.push(time);
    if (size === TARGET_SIZE && checks.some(({ fix }) => fix)) faulty++;
  }
}

const { geometry, moves, preparing, label } = vehicles.find(({ size }) => size === TARGET_SIZE)!;
const p95 = (work: (move: number) => unknown): number =>
  percentile(
    Array.from({ length: 40 }, (_, run) => timed(() => work(run * 149))[0]),
    0.95,
  );

figure(`Live checks, ${label}: a move, median`, percentile(moves, 0.5), "ms", { under: 4 });
figure(`Live checks, ${label}: a move, p99`, percentile(moves, 0.99), "ms", { under: 4 });
figure("Moves that found a fault and its fix", (100 * faulty) / MOVES, "%");
for (const [at, larger] of vehicles.slice(1).entries()) {
  const smaller = vehicles[at]!;
  const ratio = percentile(larger.moves, 0.5) / percentile(smaller.moves, 0.5);
  figure(`Median move, ${larger.label} against ${smaller.label}`, ratio, "times", { atMost: 2 });
}
const trials = p95((move) => runTrials(geometry.body, layoutAt(move)));
figure("All parking trials, p95", trials, "ms", { under: 100 });
const map = p95((move) => exitMap(geometry.body, layoutAt(move)));
figure("The map of valid exits, p95", map, "ms");
const suggestion = p95(() => suggestLayout(geometry, "left"));
figure("Suggesting a layout, p95", suggestion, "ms");
figure("Preparing the body and the tree, once for a calibration", preparing, "ms");
