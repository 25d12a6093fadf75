// This runs before anything is installed, and on a Node too old for the rest, so it uses no package and no new syntax.
import { readFileSync } from "node:fs";

const { engines } = JSON.parse(readFileSync(new URL("../package.json", import.meta.url), "utf8"));
const [major, minor] = process.versions.node.split(".").map(Number);

const lines = engines.node.split(" || ").map((range) => {
  const [first, firstMinor = 0] = range.match(/\d+/g).map(Number);
  const isOpen = range.startsWith(">=");
  return {
    fits: major === first ? minor >= firstMinor : isOpen && major > first,
    name: isOpen ? `${first} and later` : `${first} (from ${first}.${firstMinor})`,
  };
});

if (!lines.some(({ fits }) => fits)) {
  const names = lines.map(({ name }) => name).join(", ");
  console.error(`This is Node ${process.versions.node}. Motorpool runs on Node ${names}. Install one of those.`);
  process.exit(2);
}
