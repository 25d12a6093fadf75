// The components that give a vehicle its looks and its collision. Defaults and former names are the engine's.
import type { Transform } from "@/lib/space/transform";
import { add, ONE, ZERO, type Vec3 } from "@/lib/space/vector";
import { optional, plainValue, propertyOf, type Entity, type Property } from "./entities";
import { transformInRoot, type Component } from "./game-objects";
import { PrefabError } from "./prefab-error";
import { placeOf, textOf } from "./syntax";
import { readLength, readVector, readVectors } from "./values";

export interface ModelReference {
  reference: string;
  /** The line and the file that name it. */
  namedAt: string;
}

interface Placed {
  /** Of its object. */
  name: string;
  /** In the root's space. */
  transform: Transform;
}

export interface Renderer extends Placed {
  model: ModelReference;
  bodyGroups?: bigint;
  /** In sRGB. */
  tint: Vec3;
}

export type ColliderShape =
  | { kind: "box"; center: Vec3; size: Vec3 }
  | { kind: "sphere"; center: Vec3; radius: number }
  | { kind: "capsule"; start: Vec3; end: Vec3; radius: number }
  | { kind: "cylinder"; start: Vec3; end: Vec3; radius: number; endRadius: number }
  | { kind: "hull"; points: Vec3[] }
  | { kind: "model"; model: ModelReference };

export interface Collider extends Placed {
  shape: ColliderShape;
  /** A trigger stops nobody. */
  isTrigger: boolean;
}

const RENDERERS = ["ModelRenderer", "SkinnedModelRenderer", "ModelComponent", "AnimatedModelComponent", "Prop"];
const HULL_TYPES = ["Box", "Cone", "Cylinder", "Points"];
const DEFAULT_BOX: Vec3 = [50, 50, 50];

const vector = (entity: Entity, name: string, byDefault: Vec3 = ZERO): Vec3 =>
  optional(entity, name, readVector) ?? byDefault;
const length = (entity: Entity, name: string, byDefault: number): number =>
  optional(entity, name, readLength) ?? byDefault;

function modelOf({ entity }: Component): ModelReference | null {
  const property = propertyOf(entity, "Model");
  const reference = textOf(property?.node);
  return reference ? { reference, namedAt: placeOf(property!) } : null;
}

function placed({ owner }: Component): Placed {
  return { name: owner.name, transform: transformInRoot(owner) };
}

/** From the file's own digits, since the mask has 64 bits. */
function readMask({ file, node }: Property): bigint | undefined {
  const digits = file.text.slice(node.offset, node.offset + node.length);
  return /^\d{1,20}$/.test(digits) ? BigInt(digits) : undefined;
}

function tintOf(entity: Entity): Vec3 {
  const [red = NaN, green = NaN, blue = NaN] = String(plainValue(entity, "Tint")).split(",").map(Number);
  return Number.isFinite(red + green + blue) ? [red, green, blue] : ONE;
}

/** A Prop makes its own renderer and collider, and the editor saves those beside it. */
function isStoodInFor({ className, owner }: Component, by: (other: Component) => boolean): boolean {
  return className === "Prop" && owner.components.some((other) => other.className !== "Prop" && by(other));
}

const isRenderer = ({ className }: Component): boolean => RENDERERS.includes(className);

export function readRenderer(component: Component): Renderer | null {
  const { entity } = component;
  const model = isRenderer(component) && !isStoodInFor(component, isRenderer) && modelOf(component);
  if (!model || plainValue(entity, "RenderType") === "ShadowsOnly") return null;
  const bodyGroups = optional(entity, "BodyGroups", readMask) ?? undefined;
  return { ...placed(component), model, bodyGroups, tint: tintOf(entity) };
}

function boxShape(entity: Entity, sizeName: string): ColliderShape {
  const size = vector(entity, sizeName, DEFAULT_BOX);
  if (size.includes(0)) throw new PrefabError(`The box collider on ${placeOf(entity)} has no usable size.`);
  return { kind: "box", center: vector(entity, "Center"), size };
}

function hullShape(entity: Entity): ColliderShape {
  const written = plainValue(entity, "Type") ?? 0;
  const type = typeof written === "number" ? HULL_TYPES[written] : written;
  if (type === "Points") return { kind: "hull", points: optional(entity, "Points", readVectors) ?? [] };
  if (type !== "Cone" && type !== "Cylinder") return boxShape(entity, "BoxSize");
  const [center, half, radius] = [
    vector(entity, "Center"),
    length(entity, "Height", 50) / 2,
    length(entity, "Radius", 25),
  ];
  const endRadius = type === "Cone" ? length(entity, "Radius2", 0) : radius;
  return { kind: "cylinder", start: add(center, [0, 0, -half]), end: add(center, [0, 0, half]), radius, endRadius };
}

/** A model collider with no model takes its renderer's. */
function modelShape(component: Component): ColliderShape | null {
  if (isStoodInFor(component, ({ className }) => className === "ModelCollider")) return null;
  const model = [component, ...component.owner.components.filter(isRenderer)].map(modelOf).find(Boolean);
  return model ? { kind: "model", model } : null;
}

function shapeOf(component: Component): ColliderShape | null {
  const { className, entity } = component;
  switch (className) {
    case "BoxCollider":
    case "ColliderBoxComponent":
      return boxShape(entity, "Scale");
    case "SphereCollider":
    case "SphereColliderComponent":
    case "ColliderSphereComponent":
      return { kind: "sphere", center: vector(entity, "Center"), radius: length(entity, "Radius", 32) };
    case "CapsuleCollider":
    case "ColliderCapsuleComponent": {
      const [start, end] = [vector(entity, "Start"), vector(entity, "End", [0, 0, 10])];
      return { kind: "capsule", start, end, radius: length(entity, "Radius", 16) };
    }
    case "HullCollider":
    case "ColliderHullComponent":
      return hullShape(entity);
    case "ModelCollider":
    case "ModelPhysics":
    case "Prop":
      return modelShape(component);
    default:
      return null;
  }
}

export function readCollider(component: Component): Collider | null {
  const shape = shapeOf(component);
  return shape && { ...placed(component), shape, isTrigger: plainValue(component.entity, "IsTrigger") === true };
}
