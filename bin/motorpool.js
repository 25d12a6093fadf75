#!/usr/bin/env node
import "./check-node.js";

// A static import would be parsed before the check has run.
await import("../dist/main.js");
