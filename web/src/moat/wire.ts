// Views in JSON, with their rows of numbers packed, and how to unpack them.

import type { View } from "./view.ts";

type PackedField = "moves" | "health" | "acts" | "blows" | "funds" | "ground";
export type WireView = Omit<View, PackedField> & { [Field in PackedField]?: string };

const ALPHABET = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
const MORE = 32;

export function unpackView({ moves, health, acts, blows, funds, ground, ...rest }: WireView): View {
  const view: View = rest;
  if (moves) view.moves = withHandles(unpack(moves), 3);
  if (health) view.health = withHandles(unpack(health), 2);
  if (acts) view.acts = withHandles(unpack(acts), 6);
  if (blows) view.blows = unpack(blows);
  if (funds) view.funds = unpack(funds);
  if (ground) view.ground = Uint8Array.from(atob(ground), (letter) => letter.charCodeAt(0));
  return view;
}

/** Reads Base64 VLQ. */
function unpack(text: string): number[] {
  const numbers: number[] = [];
  let value = 0;
  let weight = 1;
  for (const letter of text) {
    const digit = ALPHABET.indexOf(letter);
    value += (digit % MORE) * weight;
    weight *= MORE;
    if (digit >= MORE) continue;
    numbers.push(value % 2 === 1 ? (1 - value) / 2 : value / 2);
    value = 0;
    weight = 1;
  }
  return numbers;
}

/** Each row starts with its handle less that of the row before. */
function withHandles(rows: number[], width: number): number[] {
  for (let at = width; at < rows.length; at += width) rows[at] = (rows[at] ?? 0) + (rows[at - width] ?? 0);
  return rows;
}
