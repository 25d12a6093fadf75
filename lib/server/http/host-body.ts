// What game servers send, as C# and the engine write it.
import { invalid } from "@/lib/server/core/errors";

/** Few bodies hold such a number, and this search costs far less than parsing them. */
const MAY_HOLD_STEAM_ID = /[:,[]\s*\d{17}/;
const STRING_OR_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"?|[-\d][-+.\deE]*/gs;

/** The engine writes a Steam ID as a 64-bit number, whose last digits JSON.parse would round. It is read as a string. */
function parseJson(text: string): unknown {
  if (!MAY_HOLD_STEAM_ID.test(text)) return JSON.parse(text);
  return JSON.parse(text.replace(STRING_OR_NUMBER, (token) => (/^\d{17,20}$/.test(token) ? `"${token}"` : token)));
}

/** A DELETE has its fields in the query, since not every client or proxy lets it have a body. */
export async function readHostBody(request: Request): Promise<unknown> {
  const text = await request.text();
  // Neither curl nor C# says so unless told to.
  if (text && !request.headers.get("content-type")?.startsWith("application/json"))
    throw invalid({ "": "Send the body as JSON, with the header `Content-Type: application/json`." });
  const body = text ? parseJson(text) : undefined;
  if (request.method !== "DELETE") return body;
  return { ...Object.fromEntries(new URL(request.url).searchParams), ...(body as object | undefined) };
}
