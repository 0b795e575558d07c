import type { Step } from "./step.ts";
import { build } from "./steps/build.ts";
import { counters } from "./steps/counters.ts";
import { fight } from "./steps/fight.ts";
import { flood } from "./steps/flood.ts";
import { gather } from "./steps/gather.ts";
import { moat } from "./steps/moat.ts";
import { rampart } from "./steps/rampart.ts";

/** In the order that they are taught. Each one's map is the scenario of the same name in internal/moat/tutorial/lessons. */
export const LESSONS: Record<string, Step[]> = { gather, build, fight, moat, flood, rampart, counters };
