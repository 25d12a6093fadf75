import type { Db } from "@/lib/server/core/database/database";
import { unrestricted } from "@/lib/server/core/database/unrestricted";
import { NOT_BACKED_UP } from "@/lib/server/backup/format";

/** Every table's row count and a hash of its rows, apart from what a restore itself writes. */
export async function contentsOf(db: Db): Promise<Record<string, string>> {
  const tables = await db.$queryRaw<{ name: string }[]>`
    SELECT tablename::text AS name FROM pg_tables WHERE schemaname = current_schema()`;
  const contents: Record<string, string> = {};
  for (const { name } of tables) {
    if ([...NOT_BACKED_UP, "ChangeCounter", "_prisma_migrations"].includes(name)) continue;
    const [row] = await unrestricted(db).$queryRawUnsafe<{ digest: string }[]>(`
      SELECT count(*) || ' ' || md5(coalesce(string_agg(hash, '' ORDER BY hash COLLATE "C"), '')) AS digest
      FROM (SELECT md5(to_jsonb(stored)::text) AS hash FROM "${name}" stored
            WHERE to_jsonb(stored) ->> 'action' IS DISTINCT FROM 'backup.restore') hashes`);
    contents[name] = row!.digest;
  }
  return contents;
}
