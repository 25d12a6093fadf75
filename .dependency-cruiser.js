// Which folder may import which. docs/architecture.md draws the same layers. Type imports count too.

/** Each pure folder, with those that it may import. */
const PURE = {
  space: [],
  vehicle: ["space"],
  access: ["vehicle"],
  possession: ["space", "vehicle", "access"],
  protocol: ["space", "vehicle", "access", "possession"],
  formats: ["space", "vehicle", "access"],
  layout: ["space", "vehicle", "formats"],
  diagnosis: ["space", "vehicle", "access", "possession", "protocol"],
  sandbox: ["space", "vehicle", "access", "possession", "protocol", "formats", "layout", "diagnosis"],
};

/** From the bottom up. A folder imports itself and those in the rows before its own. */
const SERVER_LAYERS = [
  ["core"],
  ["fleet"],
  ["staff", "models", "sheets", "scenarios", "audit", "backup"],
  ["hosts"],
  ["demo", "alerts"],
  ["operation", "seasons"],
  ["http"],
];

/** All that may change any table. Everything else does so inside `write()`, or writes only what database.ts lists as unaudited. */
const UNRESTRICTED = [
  "core/changes/write",
  "core/database/migrate",
  "backup/restore",
  "backup/format", // VACUUM and ANALYZE
  "demo/demo-host", // Its own key
];

const WORKSPACES = "fleet|designer|sandbox|support";
const TESTS = "\\.test\\.ts$|/testing(/|\\.ts$)";

function forbid(name, from, to) {
  return { name, severity: "error", from: { path: from, pathNot: TESTS }, to };
}

const anyOf = (names) => `(${names.join("|")})`;
const pure = `^lib/${anyOf(Object.keys(PURE))}/`;

export default {
  forbidden: [
    { name: "no-cycles", severity: "error", from: {}, to: { circular: true } },
    forbid("no-test-code-in-the-product", "^(app|components|lib)/", { path: TESTS, pathNot: "^node_modules/" }),

    ...Object.entries(PURE).map(([folder, allowed]) =>
      forbid("pure-layers", `^lib/${folder}/`, { path: "^lib/", pathNot: `^lib/${anyOf([folder, ...allowed])}/` }),
    ),
    forbid("pure-has-no-framework", pure, { path: "^node_modules/(react|react-dom|next|@prisma|@orpc)/" }),
    forbid("only-the-server-has-node", `${pure}|^lib/api/|^components/`, { dependencyTypes: ["core"] }),

    ...SERVER_LAYERS.flatMap((layer, level) =>
      layer.map((folder) =>
        forbid("server-layers", `^lib/server/${folder}/`, {
          path: "^lib/server/",
          pathNot: `^lib/server/${anyOf([folder, ...SERVER_LAYERS.slice(0, level).flat()])}/`,
        }),
      ),
    ),
    forbid("changes-go-through-write", `^lib/(?!server/${anyOf(UNRESTRICTED)}\\.ts$)`, {
      path: "/database/unrestricted\\.ts$",
    }),
    forbid("nothing-imports-the-commands", "^lib/(?!cli/)", { path: "^lib/cli/" }),
    forbid("pages-reach-the-server-through-the-api", "^(app|components|lib/api)/", { path: "^lib/(server|cli)/" }),
    forbid("lib-does-not-know-the-pages", "^lib/", { path: "^(app|components)/" }),
    forbid("components-do-not-know-the-routes", "^components/", { path: "^app/" }),
    forbid("workspaces-stay-apart", "^components/([^/]+)/", {
      path: `^components/(${WORKSPACES})/`,
      pathNot: "^components/$1/",
    }),
  ],
  options: {
    doNotFollow: { path: "node_modules|/generated/" },
    tsPreCompilationDeps: true,
    tsConfig: { fileName: "tsconfig.json" },
    enhancedResolveOptions: { exportsFields: ["exports"], conditionNames: ["import", "default", "types"] },
    skipAnalysisNotInRules: true,
  },
};
