/** @type {import("knip").KnipConfig} */
export default {
  entry: [
    "bench/*.ts",
    "bench/sim/*.ts",
    "bench/diagnosis/main.ts",
    "bench/pages/probe.js",
    "bench/support/memory-probe.js",
    "scripts/*.{js,ts}",
    "public/*.js",
    "lib/cli/main.ts",
    "lib/server/http/text-encoder-stream.ts",
    "**/*.worker.ts",
  ],
  // The scripts name these by their paths.
  ignoreDependencies: ["dependency-cruiser", "rapidoc"],
  // A test runs our own command.
  ignoreBinaries: ["motorpool"],
  ignoreExportsUsedInFile: { interface: true, type: true },
};
