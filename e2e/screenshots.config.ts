import { defineConfig } from "@playwright/test";
import measuring from "./frame.config.ts";

/** Remakes the pictures in docs/images: npx playwright test -c e2e/screenshots.config.ts */
export default defineConfig({ ...measuring, testMatch: ["screenshots.ts", "animation.ts"] });
