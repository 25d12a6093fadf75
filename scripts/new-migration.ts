import { mkdirSync, writeFileSync } from "node:fs";
import path from "node:path";
import { schemaDrift } from "@/lib/server/core/database/drift";
import { MIGRATIONS_FOLDER } from "@/lib/server/core/database/migrate";

const name = process.argv[2];
if (!name || !/^[a-z0-9_]+$/.test(name)) {
  console.error("Usage: npm run migration -- name_in_snake_case");
  process.exit(2);
}

const sql = await schemaDrift();
if (sql === null) {
  console.log("The migrations already match the schema.");
} else {
  const folder = path.join(MIGRATIONS_FOLDER, `${new Date().toISOString().replace(/\D/g, "").slice(0, 14)}_${name}`);
  mkdirSync(folder);
  writeFileSync(path.join(folder, "migration.sql"), sql);
  console.log(`Wrote ${path.relative(process.cwd(), folder)}. Read it before you commit it.`);
}
