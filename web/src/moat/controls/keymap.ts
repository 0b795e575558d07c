// Hotkeys are key positions, so the command card has the same shape on every keyboard layout.

import { has, t } from "../../ui/i18n.ts";
import { changeSettings, settings } from "../settings.ts";

const CARD_KEYS = [..."QWERTASDFGZXCVB"].map((letter) => `Key${letter}`);
export const CARD_SLOTS = CARD_KEYS.length;
export const GROUPS = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10];

export const GENERAL_KEYS = {
  idleWorker: "Period",
  army: "Comma",
  townHall: "KeyH",
  nextKind: "Tab",
  lastAlert: "Space",
  centre: "Backspace",
  scrollUp: "ArrowUp",
  scrollDown: "ArrowDown",
  scrollLeft: "ArrowLeft",
  scrollRight: "ArrowRight",
  zoomIn: "PageUp",
  zoomOut: "PageDown",
  ping: "KeyY",
  phrases: "Enter",
  pause: "KeyP",
  slower: "Minus",
  faster: "Equal",
  seekBack: "KeyJ",
  seekForward: "KeyL",
  follow: "KeyK",
  compare: "KeyI",
  menu: "F10",
};

export type Action = keyof typeof GENERAL_KEYS | `slot${number}` | `group${number}`;

const DEFAULT_KEYS = new Map([
  ...CARD_KEYS.map((code, slot) => [`slot${slot}`, code]),
  ...Object.entries(GENERAL_KEYS),
  ...GROUPS.map((group) => [`group${group}`, `Digit${group % 10}`]),
] as [Action, string][]);

const RESERVED_KEYS = /^(Escape|Shift|Control|Alt|Meta|OS|CapsLock|$)/;

const QWERTY: Record<string, string> = {
  Period: ".",
  Comma: ",",
  Minus: "-",
  Equal: "=",
  ArrowUp: "↑",
  ArrowDown: "↓",
  ArrowLeft: "←",
  ArrowRight: "→",
};
const AZERTY: Record<string, string> = {
  KeyQ: "A",
  KeyW: "Z",
  KeyA: "Q",
  KeyZ: "W",
  KeyM: ",",
  Semicolon: "M",
  Comma: ";",
  Period: ":",
  Minus: ")",
};

function keyOf(action: Action): string {
  return settings.keys[action] ?? DEFAULT_KEYS.get(action) ?? "";
}

export function actionOf(code: string): Action | undefined {
  return [...DEFAULT_KEYS.keys()].find((action) => keyOf(action) === code);
}

export function canBind(code: string): boolean {
  return !RESERVED_KEYS.test(code);
}

/** Gives a key to an action. An action that had that key gets the one set free. */
export function rebind(action: Action, code: string): void {
  const displaced = actionOf(code);
  changeSettings({ keys: { ...settings.keys, ...(displaced && { [displaced]: keyOf(action) }), [action]: code } });
}

/** What is printed on an action's key. */
export function legendOf(action: Action): string {
  const code = keyOf(action);
  if (has(`moat.key.${code}`)) return t(`moat.key.${code}`);
  const guess = (seemsAzerty() ? AZERTY[code] : undefined) ?? QWERTY[code];
  return settings.legends[code] ?? guess ?? code.replace(/^(Key|Digit)/, "");
}

/** Pages on plain HTTP cannot ask for the layout, so it is also learnt from what keys type. */
export function learnLegend(code: string, typed: string): void {
  const legend = typed.toUpperCase();
  if (legend.length !== 1 || /^(Digit|Numpad|Space)/.test(code) || settings.legends[code] === legend) return;
  changeSettings({ legends: { ...settings.legends, [code]: legend } });
}

export async function askForLayout(): Promise<void> {
  const { keyboard } = navigator as { keyboard?: { getLayoutMap(): Promise<Map<string, string>> } };
  const layout = await keyboard?.getLayoutMap().catch(() => undefined);
  for (const action of DEFAULT_KEYS.keys()) learnLegend(keyOf(action), layout?.get(keyOf(action)) ?? "");
}

function seemsAzerty(): boolean {
  const seen = Object.keys(AZERTY).filter((code) => code in settings.legends);
  if (seen.length === 0) return /^fr(-FR|-BE)?$/.test(navigator.language);
  return seen.every((code) => settings.legends[code] === AZERTY[code]);
}
