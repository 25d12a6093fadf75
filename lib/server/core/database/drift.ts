import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { PGlite } from "@electric-sql/pglite";
import { pg_trgm } from "@electric-sql/pglite/contrib/pg_trgm";
import {
  bindMigrationAwareSqlAdapterFactory,
  type SqlMigrationAwareDriverAdapterFactory,
} from "@prisma/driver-adapter-utils";
import type { SchemaEngine } from "@prisma/schema-engine-wasm";
import { PrismaPGlite } from "pglite-prisma-adapter";
import { PACKAGE_ROOT } from "@/lib/server/core/package";
import { readMigrations } from "./migrate";

interface SchemaFile {
  path: string;
  content: string;
}

export function readSchema(): SchemaFile[] {
  const folder = path.join(PACKAGE_ROOT, "prisma");
  return readdirSync(folder, { recursive: true, encoding: "utf8" })
    .filter((name) => name.endsWith(".prisma"))
    .map((name) => ({ path: name, content: readFileSync(path.join(folder, name), "utf8") }));
}

/** The SQL that would take a migrated database to the schema, or null if they agree. Needs no native engine. */
export async function schemaDrift(files = readSchema()): Promise<string | null> {
  const pglite = await PGlite.create({ extensions: { pg_trgm } });
  try {
    for (const { sql } of readMigrations()) await pglite.exec(sql);
    const adapter = bindMigrationAwareSqlAdapterFactory(
      new PrismaPGlite(pglite) as SqlMigrationAwareDriverAdapterFactory,
    );
    const datamodels = files.map((file): [string, string] => [file.path, file.content]);
    const engine = await (await loadEngine()).new({ datamodels }, () => {}, adapter);
    const { exitCode, stdout } = await engine.diff({
      from: { tag: "schemaDatasource", files, configDir: PACKAGE_ROOT },
      to: { tag: "schemaDatamodel", files },
      script: true,
      exitCode: true,
      filters: { externalTables: [], externalEnums: [] },
    });
    return exitCode === 0 ? null : stdout;
  } finally {
    await pglite.close();
  }
}

let loaded: Promise<typeof SchemaEngine> | undefined;

/** The package imports its wasm as a module, which Node 20 cannot. */
function loadEngine(): Promise<typeof SchemaEngine> {
  return (loaded ??= (async () => {
    const bindings = await import("@prisma/schema-engine-wasm/schema_engine_bg");
    const wasm = readFileSync(path.join(PACKAGE_ROOT, "node_modules/@prisma/schema-engine-wasm/schema_engine_bg.wasm"));
    const { instance } = await WebAssembly.instantiate(wasm, {
      "./schema_engine_bg.js": bindings as unknown as WebAssembly.ModuleImports,
    });
    bindings.__wbg_set_wasm(instance.exports);
    (instance.exports.__wbindgen_start as () => void)();
    return bindings.SchemaEngine as unknown as typeof SchemaEngine;
  })());
}
