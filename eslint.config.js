import js from "@eslint/js";
import reactHooks from "eslint-plugin-react-hooks";
import { defineConfig, globalIgnores } from "eslint/config";
import globals from "globals";
import typescript from "typescript-eslint";

const TESTS = ["**/*.test.ts", "e2e/**"];
const PURE = ["space", "vehicle", "protocol", "access", "possession", "layout", "sandbox", "diagnosis", "formats"];
const WORKSPACES = ["fleet", "designer", "sandbox", "support"];

const SERVER = ["@/lib/server/**", "@/lib/cli/**", "@prisma/*", "node:*"];
const SCREEN = ["@/app/**", "@/components/**"];

/** Imports run one way. A folder is left through `@/`, so that these patterns see every crossing. */
function forbid(files, group, message) {
  const patterns = [
    { group, message },
    { group: ["../../*"], message: "Import from another folder through @/." },
  ];
  return { files, ignores: TESTS, rules: { "no-restricted-imports": ["error", { patterns }] } };
}

export default defineConfig(
  globalIgnores([".next", "dist", "**/generated", "public", "test-results", "next-env.d.ts"]),
  js.configs.recommended,
  typescript.configs.strict,
  {
    languageOptions: { globals: { ...globals.node, ...globals.browser } },
    rules: {
      eqeqeq: ["error", "smart"],
      "@typescript-eslint/no-non-null-assertion": "off",
      "@typescript-eslint/no-unused-vars": ["error", { ignoreRestSiblings: true, argsIgnorePattern: "^_" }],
    },
  },
  {
    files: ["**/*.ts", "**/*.tsx"],
    ignores: TESTS,
    rules: { "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }] },
  },
  {
    files: ["app/**", "components/**"],
    plugins: { "react-hooks": reactHooks },
    rules: { "react-hooks/rules-of-hooks": "error", "react-hooks/exhaustive-deps": "error" },
  },
  forbid(
    PURE.map((folder) => `lib/${folder}/**`),
    [...SERVER, ...SCREEN, "@/lib/api/**", "../api/**", "../server/**", "react", "next", "next/*"],
    "The pure folders run in the server, the browser and the command line alike.",
  ),
  forbid(["lib/api/**"], [...SERVER, ...SCREEN, "../server/**"], "The contract knows neither of its sides."),
  forbid(["lib/server/**", "lib/cli/**"], SCREEN, "The server does not know the pages."),
  forbid(["components/**"], [...SERVER, "@/app/**"], "Components reach the server through lib/api."),
  WORKSPACES.map((own) =>
    forbid(
      [`components/${own}/**`],
      [
        ...SERVER,
        "@/app/**",
        ...WORKSPACES.filter((other) => other !== own).flatMap((other) => [
          `@/components/${other}/**`,
          `../${other}/**`,
        ]),
      ],
      "A workspace imports neither the server nor another workspace.",
    ),
  ),
);
