// Loaded into a server under measurement. After each full collection it prints the time and the memory that is left.
// It forces none, which would stop the server for a third of a second and so be measured as delay.
import { constants, PerformanceObserver } from "node:perf_hooks";
import { getHeapSpaceStatistics } from "node:v8";

new PerformanceObserver((list) => {
  if (!list.getEntries().some(({ detail }) => detail.kind === constants.NODE_PERFORMANCE_GC_MAJOR)) return;
  const old = getHeapSpaceStatistics().filter(({ space_name }) => !space_name.startsWith("new_"));
  const { external, rss } = process.memoryUsage();
  console.error(`memory ${Date.now()} ${old.reduce((sum, space) => sum + space.space_used_size, external)} ${rss}`);
}).observe({ type: "gc" });
