import { createHash } from "node:crypto";
import { readdirSync } from "node:fs";
import path from "node:path";

/** What each release left for later ones to be tested against. */
export function releases(): string[] {
  return readdirSync(import.meta.dirname).filter((name) => /^\d/.test(name));
}

export function releaseFile(version: string, name: "openapi.json" | "data.backup.gz" | "answers.json"): string {
  return path.join(import.meta.dirname, version, name);
}

/** An answer in a form that can be kept: its JSON, or the hash of a file. */
export async function keptForm(response: Response): Promise<unknown> {
  if (!response.ok) throw new Error(await response.text());
  if (response.headers.get("content-type")?.includes("application/json")) return response.json();
  return {
    sha256: createHash("sha256")
      .update(Buffer.from(await response.arrayBuffer()))
      .digest("hex"),
  };
}
