import { recallJSON, remember } from "../ui/storage.ts";
import { Emitter } from "./emitter.ts";
import { QUALITIES } from "./render/quality.ts";

const STORAGE_KEY = "moat.settings";
const VERSION = 1;

export const RANGES = {
  volume: { min: 0, max: 100, step: 5 },
  music: { min: 0, max: 100, step: 5 },
  scale: { min: 70, max: 150, step: 5 },
  scrollSpeed: { min: 50, max: 250, step: 10 },
} as const;

export const CHOICES = {
  quality: QUALITIES,
  motion: ["system", "reduced", "full"],
  healthBars: ["hurt", "all", "selected"],
  wheel: ["auto", "zoom", "pan"],
  edgeScroll: ["on", "off"],
  tips: ["on", "off"],
} as const;

export type Settings = Record<keyof typeof RANGES, number> & {
  -readonly [Name in keyof typeof CHOICES]: (typeof CHOICES)[Name][number];
} & {
  /** The key position of each action that was rebound. */
  keys: Record<string, string>;
  /** What each key position was seen to type. */
  legends: Record<string, string>;
};

const DEFAULTS: Settings = {
  volume: 60,
  music: 40,
  scale: 100,
  scrollSpeed: 100,
  quality: "auto",
  motion: "system",
  healthBars: "hurt",
  wheel: "auto",
  edgeScroll: "on",
  tips: "on",
  keys: {},
  legends: {},
};

function isValid(name: string, value: unknown): boolean {
  if (Object.hasOwn(RANGES, name)) {
    const { min, max } = RANGES[name as keyof typeof RANGES];
    return typeof value === "number" && value >= min && value <= max;
  }
  if (Object.hasOwn(CHOICES, name)) return CHOICES[name as keyof typeof CHOICES].some((choice) => choice === value);
  const isTable = Object.hasOwn(DEFAULTS, name) && typeof value === "object" && value !== null;
  return isTable && Object.values(value).every((entry) => typeof entry === "string");
}

function load(): Settings {
  const stored = recallJSON<Record<string, unknown>>(STORAGE_KEY) ?? {};
  const entries = stored.version === VERSION ? Object.entries(stored) : [];
  return { ...DEFAULTS, ...Object.fromEntries(entries.filter(([name, value]) => isValid(name, value))) };
}

const current = load();
const changes = new Emitter<{ change: [] }>();

/** The player's preferences, kept in this browser. */
export const settings: Readonly<Settings> = current;

export function changeSettings(patch: Partial<Settings>): void {
  Object.assign(current, patch);
  remember(STORAGE_KEY, JSON.stringify({ version: VERSION, ...current }));
  changes.emit("change");
}

/** Calls `apply` now and after each change. */
export function followSettings(apply: () => void): void {
  changes.on("change", apply);
  apply();
}

export function reducesMotion(): boolean {
  if (settings.motion === "system") return matchMedia("(prefers-reduced-motion: reduce)").matches;
  return settings.motion === "reduced";
}
