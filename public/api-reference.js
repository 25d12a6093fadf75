import "./generated/rapidoc.js";

/** RapiDoc gives four rows to each `anyOf`, and nearly all of ours only add null. */
function withNullAsType(_, schema) {
  const [own, other, ...more] = schema?.anyOf ?? [];
  if (!own?.type || other?.type !== "null" || more.length > 0) return schema;
  return { ...own, ...schema, anyOf: undefined, type: [own.type, "null"].flat() };
}

const response = await fetch("/api/v1/openapi.json");
document.querySelector("rapi-doc").loadSpec(JSON.parse(await response.text(), withNullAsType));
