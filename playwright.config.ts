import { defineConfig } from "@playwright/test";
import { findChromium } from "./lib/testing/machine";

export default defineConfig({
  testDir: "e2e",
  outputDir: "test-results/browser",
  // WebGL runs in software here, and takes every core that it is given.
  workers: 1,
  timeout: 180_000,
  expect: { timeout: 40_000 },
  forbidOnly: Boolean(process.env.CI),
  reporter: [["list"], ["json", { outputFile: "test-results/browser.json" }]],
  use: {
    viewport: { width: 1280, height: 800 },
    locale: "en-GB",
    timezoneId: "Europe/Berlin",
    actionTimeout: 40_000,
    screenshot: "only-on-failure",
    launchOptions: {
      executablePath: findChromium(),
      // Smoothing edges is much of a software renderer's work, and no test looks at them.
      args: ["--enable-unsafe-swiftshader", "--webgl-antialiasing-mode=none"],
    },
  },
});
