import { defineConfig } from "@playwright/test";
import base from "../playwright.config.ts";

/** Measures the renderer: npx playwright test -c e2e/frame.config.ts */
export default defineConfig({
  ...base,
  testDir: ".",
  testMatch: "frame.bench.ts",
  globalSetup: "./harness/build.ts",
  workers: 1,
  timeout: 600_000,
});
