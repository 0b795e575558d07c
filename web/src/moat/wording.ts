import { has, type Params, t } from "../ui/i18n.ts";

/** Whether the main pointer is a finger, with no buttons and most likely no keys. */
export function byTouch(): boolean {
  return matchMedia("(pointer: coarse)").matches;
}

/** A text that tells the player what to do. One that names a click or a key has a twin for fingers, under KEY.touch. */
export function instruction(key: string, params?: Params): string {
  return t(has(`${key}.touch`) && byTouch() ? `${key}.touch` : key, params);
}
