import { defineConfig } from "@playwright/test";
import base from "../playwright.config.ts";

/** Remakes the pictures in docs/images: npx playwright test -c e2e/screenshots.config.ts */
export default defineConfig({
  ...base,
  testDir: ".",
  testMatch: "screenshots.ts",
  globalSetup: "./harness/build.ts",
});
