import { defineConfig } from "vitest/config";
import { postgresIsMissing } from "./lib/testing/machine.ts";

const SERVICE_TESTS = ["lib/server/**/*.test.ts", "lib/cli/**/*.test.ts"];
// Races and several instances need transactions that overlap, which the embedded database never runs.
const SERVER_ONLY = "**/*.postgres.test.ts";
const slow = { testTimeout: 120_000, hookTimeout: 120_000 };

if (postgresIsMissing)
  console.log("No PostgreSQL server is installed, so service tests run on the embedded database only.");

export default defineConfig({
  resolve: { alias: { "@": import.meta.dirname } },
  test: {
    // Another check runs at the same time, on the other half.
    maxWorkers: "50%",
    // Loading the server anew for each file would take as long as the tests.
    isolate: false,
    restoreMocks: true,
    projects: [
      {
        extends: true,
        test: { name: "unit", include: ["{lib,components}/**/*.test.ts"], exclude: SERVICE_TESTS, ...slow },
      },
      {
        extends: true,
        test: {
          name: "embedded",
          include: SERVICE_TESTS,
          exclude: [SERVER_ONLY],
          globalSetup: "lib/server/testing/setup.ts",
          ...slow,
        },
      },
      {
        extends: true,
        test: {
          name: "postgres",
          include: ["lib/server/**/*.test.ts", `lib/cli/${SERVER_ONLY}`],
          exclude: ["**/*.embedded.test.ts"],
          globalSetup: "lib/server/testing/setup.ts",
          ...slow,
        },
      },
    ].filter(({ test }) => test.name !== "postgres" || !postgresIsMissing),
  },
});
