import { BufferAttribute, BufferGeometry } from "three";
import { triangleCount, type ScenePart } from "@/lib/formats/model/scene";

/** A mesh's elements: the sets of triangles that hang together by their corners. */
export function elementsOf({ surfaces }: ScenePart): BufferGeometry[] {
  const numbers = new Map<string, number>();
  const leaders: number[] = [];
  function leaderOf(vertex: number): number {
    while (leaders[vertex] !== vertex) vertex = leaders[vertex] = leaders[leaders[vertex]!]!;
    return vertex;
  }

  const corners = surfaces.flatMap(({ geometry }) => {
    const positions = geometry.getAttribute("position");
    return Array.from({ length: triangleCount(geometry) * 3 }, (_, corner) => {
      const at = geometry.index?.getX(corner) ?? corner;
      const point = [positions.getX(at), positions.getY(at), positions.getZ(at)];
      const key = point.join();
      if (!numbers.has(key)) numbers.set(key, leaders.push(leaders.length) - 1);
      return { point, vertex: numbers.get(key)! };
    });
  });
  for (const [at, { vertex }] of corners.entries())
    leaders[leaderOf(vertex)] = leaderOf(corners[at - (at % 3)]!.vertex);

  const elements = new Map<number, number[]>();
  for (const { point, vertex } of corners) {
    const leader = leaderOf(vertex);
    (elements.get(leader) ?? elements.set(leader, []).get(leader)!).push(...point);
  }
  return Array.from(elements.values(), (values) =>
    new BufferGeometry().setAttribute("position", new BufferAttribute(new Float32Array(values), 3)),
  );
}
