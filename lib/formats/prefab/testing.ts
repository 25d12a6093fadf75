// Prefabs for tests, written as the engine's editor writes them.
type Json = Record<string, unknown>;

export function vehicle(properties: Json = {}): Json {
  return {
    __type: "Applejack.Vehicles.VehicleComponent",
    DriverSeatOffset: "10,16,4",
    ExitOffset: "0,64,0",
    PassengerSeatOffset: "10,-16,4",
    ...properties,
  };
}

export function collider(properties: Json = {}): Json {
  return { __type: "Sandbox.BoxCollider", Center: "0,0,35", Scale: "180,72,70", ...properties };
}

/** Holds the 64-bit number that parsing and printing would round. */
export function prefabText(root: Json = {}): string {
  const renderer = { __type: "Sandbox.ModelRenderer", BodyGroups: "ALL" };
  const RootObject = { Name: "Café car", Components: [renderer, collider(), vehicle()], ...root };
  return JSON.stringify({ RootObject }, null, 2).replace('"ALL"', "18446744073709551615");
}

export function prefabBytes(root: Json = {}): Uint8Array {
  return new TextEncoder().encode(prefabText(root));
}

export function renderer(Model: string, properties: Json = {}): Json {
  return { __type: "Sandbox.ModelRenderer", Model, ...properties };
}

export function override(IdValue: string, Property: string, Value: unknown, Type = "Component"): Json {
  return { Target: { Type, IdValue }, Property, Value };
}

/** The root of a variant, or a child that is an instance. */
export function instance(__Prefab: string, patch: Json = {}, ids: Record<string, string> = {}): Json {
  const __PrefabInstancePatch = {
    AddedObjects: [],
    RemovedObjects: [],
    PropertyOverrides: [],
    MovedObjects: [],
    ...patch,
  };
  return { __Prefab, __PrefabInstancePatch, __PrefabIdToInstanceId: ids };
}

export function prefabOf(RootObject: Json): string {
  return JSON.stringify({ RootObject }, null, 2);
}
