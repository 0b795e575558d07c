import { defineConfig } from "@playwright/test";
import { chromiumOptions } from "./e2e/harness/chromium.ts";

export default defineConfig({
  testDir: "e2e",
  globalSetup: "./e2e/harness/build.ts",
  // Each test has its own server, and many wait for a match's clock.
  workers: 2,
  timeout: 180_000,
  expect: { timeout: 30_000 },
  // Seeds are fixed, so a test that fails only sometimes has found a fault, or has one.
  retries: 0,
  forbidOnly: true,
  reporter: "list",
  use: {
    launchOptions: chromiumOptions(),
    locale: "en-GB",
    viewport: { width: 1280, height: 720 },
    actionTimeout: 60_000,
    screenshot: "only-on-failure",
  },
});
