import type { App } from "@/lib/server/app";

export async function authenticateHost(_app: App, _key: string): Promise<{ id: string; name: string } | null> {
  return null;
}
