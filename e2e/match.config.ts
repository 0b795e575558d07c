import { defineConfig } from "@playwright/test";
import measuring from "./frame.config.ts";

/** Measures the match page: npx playwright test -c e2e/match.config.ts */
export default defineConfig({ ...measuring, testMatch: "match.bench.ts", expect: { timeout: 120_000 } });
