// Loaded into a server under measurement. On SIGUSR2 it collects garbage and prints the memory that is left.
process.on("SIGUSR2", () => {
  globalThis.gc();
  const { heapUsed, external, rss } = process.memoryUsage();
  console.error(`memory ${heapUsed + external} ${rss}`);
});
