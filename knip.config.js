/** @type {import("knip").KnipConfig} */
export default {
  entry: ["bench/*.ts", "bench/sim/*.ts", "bench/support/memory-probe.js", "scripts/*.{js,ts}", "lib/cli/main.ts", "**/*.worker.ts"],
  ignoreExportsUsedInFile: { interface: true, type: true },
};
