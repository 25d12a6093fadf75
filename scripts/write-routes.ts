// Writes each route's method and path, which is all of the contract that a client needs at run time.
import { writeFileSync } from "node:fs";
import { minifyContractRouter } from "@orpc/contract";
import { contract } from "@/lib/api/contract";

const UNUSED = ["summary", "description", "tags", "audience", "maxBodyBytes"];
const routes = JSON.stringify(minifyContractRouter(contract), (key, value: unknown) =>
  UNUSED.includes(key) && (typeof value !== "object" || Array.isArray(value)) ? undefined : value,
);
writeFileSync(new URL("../lib/api/generated/routes.json", import.meta.url), routes);
