import { defineConfig } from "@playwright/test";
import { chromiumOptions } from "./e2e/harness/chromium.ts";

export default defineConfig({
  testDir: "e2e",
  globalSetup: "./e2e/harness/build.ts",
  // Drawing in software takes every processor, so a second worker would only slow the first.
  workers: 1,
  timeout: 180_000,
  expect: { timeout: 30_000 },
  // A live match's map comes from a secret seed, which no test can fix. A test that needed a second
  // map is listed as flaky.
  retries: process.env.CI ? 1 : 0,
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
