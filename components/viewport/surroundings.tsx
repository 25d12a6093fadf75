import { useFrame, type RootState } from "@react-three/fiber";
import { useMemo, useRef, type ReactNode } from "react";
import { Color, MathUtils, OrthographicCamera, Vector3, type DirectionalLight, type Group } from "three";
import { usePalette } from "@/components/ui/use-palette";

const SUN = new Vector3(0.45, 0.3, 1).normalize();
const SHADOW_MAP_SIZE = 1024;

const GRID_VERTEX = /* glsl */ `
  varying vec2 onGround;
  varying vec2 fromFocus;
  void main() {
    vec4 world = modelMatrix * vec4(position, 1.0);
    onGround = vec2(dot(world, normalize(modelMatrix[0])), dot(world, normalize(modelMatrix[1])));
    fromFocus = uv * 2.0 - 1.0;
    gl_Position = projectionMatrix * viewMatrix * world;
  }`;

// A line every foot and a stronger one every five. Lines fade out before they crowd into a moiré.
const GRID_FRAGMENT = /* glsl */ `
  uniform vec3 colour;
  varying vec2 onGround;
  varying vec2 fromFocus;
  float lines(float spacing) {
    vec2 cells = onGround / spacing;
    vec2 perPixel = fwidth(cells);
    vec2 gap = abs(fract(cells - 0.5) - 0.5) / perPixel;
    return (1.0 - min(min(gap.x, gap.y), 1.0)) * (1.0 - smoothstep(0.08, 0.35, max(perPixel.x, perPixel.y)));
  }
  void main() {
    float fade = 1.0 - smoothstep(0.25, 1.0, length(fromFocus));
    gl_FragColor = vec4(colour, max(lines(12.0) * 0.16, lines(60.0) * 0.36) * fade);
    #include <colorspace_fragment>
  }`;

/** Light, shadows and the ground grid. They follow the camera's gaze, so the world has no edge. */
export function Surroundings({ groundZ }: { groundZ: number }): ReactNode {
  const { dark, muted } = usePalette();
  const sun = useRef<DirectionalLight>(null!);
  const ground = useRef<Group>(null!);
  const uniforms = useMemo(() => ({ colour: { value: new Color(muted) } }), [muted]);

  useFrame((state) => {
    const { focus, reach } = gaze(state, groundZ);
    const looking = state.camera.getWorldDirection(new Vector3());
    // From the side or the front the ground is edge-on, so the grid stands behind the subject instead.
    if (state.camera instanceof OrthographicCamera && Math.abs(looking.z) < 0.01) {
      ground.current.position.copy(focus).addScaledVector(looking, reach * 2);
      ground.current.quaternion.copy(state.camera.quaternion);
    } else {
      ground.current.position.set(focus.x, focus.y, groundZ);
      ground.current.quaternion.identity();
    }
    ground.current.scale.setScalar(reach * 5);
    aimSun(sun.current, focus, reach);
  });

  return (
    <>
      <hemisphereLight position={[0, 0, 1]} color="#ffffff" groundColor="#8a8f9c" intensity={dark ? 1.5 : 1.8} />
      <directionalLight position={[-1, -0.7, 0.35]} intensity={0.55} />
      <directionalLight
        ref={sun}
        castShadow
        intensity={1.6}
        shadow-mapSize={[SHADOW_MAP_SIZE, SHADOW_MAP_SIZE]}
        shadow-radius={3}
      />
      <group ref={ground}>
        <mesh receiveShadow renderOrder={-2}>
          <planeGeometry />
          <shadowMaterial opacity={dark ? 0.4 : 0.16} depthWrite={false} />
        </mesh>
        <mesh renderOrder={-1}>
          <planeGeometry />
          <shaderMaterial
            key={muted}
            args={[{ uniforms, vertexShader: GRID_VERTEX, fragmentShader: GRID_FRAGMENT }]}
            transparent
            depthWrite={false}
          />
        </mesh>
      </group>
    </>
  );
}

/** Where the camera looks and how much it sees there, in coarse steps so that shadows do not crawl as it moves. */
function gaze({ camera, controls }: RootState, groundZ: number): { focus: Vector3; reach: number } {
  const focus = new Vector3();
  if (controls && "target" in controls) {
    focus.copy(controls.target as Vector3);
  } else {
    const direction = camera.getWorldDirection(new Vector3());
    const toGround = (camera.position.z - groundZ) / Math.max(-direction.z, 0.3);
    focus.copy(camera.position).addScaledVector(direction, toGround);
  }
  const seen = Math.max(focus.distanceTo(camera.position) * 0.5, 200);
  const reach = MathUtils.ceilPowerOfTwo(seen);
  const step = reach / 8;
  return { focus: focus.divideScalar(step).round().multiplyScalar(step), reach };
}

function aimSun(sun: DirectionalLight, focus: Vector3, reach: number): void {
  sun.position.copy(focus).addScaledVector(SUN, reach * 2);
  sun.target.position.copy(focus);
  sun.target.updateMatrixWorld();
  Object.assign(sun.shadow.camera, { left: -reach, right: reach, top: reach, bottom: -reach, far: reach * 4 });
  sun.shadow.camera.updateProjectionMatrix();
  sun.shadow.normalBias = (reach * 5) / SHADOW_MAP_SIZE;
}
