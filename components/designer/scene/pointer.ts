import type { RootState } from "@react-three/fiber";
import { Raycaster, Vector2, type Ray } from "three";
import type { Controls } from "@/components/viewport/use-controls";

/** From the camera through the pointer, wherever on the page that is. */
export function rayThrough({ clientX, clientY }: MouseEvent, { gl, camera }: RootState): Ray {
  const { left, top, width, height } = gl.domElement.getBoundingClientRect();
  const caster = new Raycaster();
  caster.setFromCamera(new Vector2(((clientX - left) / width) * 2 - 1, 1 - ((clientY - top) / height) * 2), camera);
  return caster.ray;
}

/** While a point is dragged, the camera must not take the same pointer for an orbit. */
export function holdCamera({ controls }: RootState, isHeld: boolean): void {
  if (controls) (controls as Controls).enabled = !isHeld;
}
