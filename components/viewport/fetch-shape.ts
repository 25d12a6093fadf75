/** A stored shape's GLB. It never changes, so the browser's cache answers every call but the first. */
export async function fetchShape(shapeId: string): Promise<ArrayBuffer> {
  const response = await fetch(`/api/v1/shapes/${shapeId}`);
  if (!response.ok) throw new Error(`The vehicle's shape could not be loaded (status ${response.status}).`);
  return response.arrayBuffer();
}
