import js from "@eslint/js";
import reactHooks from "eslint-plugin-react-hooks";
import { defineConfig, globalIgnores } from "eslint/config";
import globals from "globals";
import typescript from "typescript-eslint";

const TESTS = ["**/*.test.ts", "e2e/**"];
const PURE = ["space", "vehicle", "access", "possession", "protocol", "formats", "layout", "diagnosis", "sandbox"];
const IMPURE_GLOBALS = ["fetch", "process", "window", "document", "performance", "setTimeout", "setInterval"];
const PURE_MESSAGE = "The pure folders have no clock, chance or I/O of their own. Pass it in.";

export default defineConfig(
  globalIgnores([".next", "dist", "**/generated", "test-results", "next-env.d.ts"]),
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
  {
    // .dependency-cruiser.js says which folder may import which.
    files: ["{app,components,lib}/**"],
    rules: {
      "no-restricted-imports": [
        "error",
        { patterns: [{ group: ["../../*"], message: "Import from another folder through @/." }] },
      ],
    },
  },
  {
    files: [`lib/{${PURE}}/**`],
    ignores: TESTS,
    rules: {
      "no-restricted-globals": ["error", ...IMPURE_GLOBALS.map((name) => ({ name, message: PURE_MESSAGE }))],
      "no-restricted-properties": [
        "error",
        { object: "Date", property: "now", message: PURE_MESSAGE },
        { object: "Math", property: "random", message: PURE_MESSAGE },
      ],
      "no-restricted-syntax": [
        "error",
        { selector: "NewExpression[callee.name='Date'][arguments.length=0]", message: PURE_MESSAGE },
      ],
    },
  },
);
