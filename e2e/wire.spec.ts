import { deepStrictEqual } from "node:assert";
import { readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { splitCompact } from "../web/src/match/compact.ts";
import { CompactReader } from "../web/src/moat/compact/reader.ts";
import { unpackView, type WireView } from "../web/src/moat/wire.ts";
import { expect, test } from "./harness/index.ts";

test("packed rows are read as the server writes them", () => {
  expect(unpackView({ tick: 1, blows: "ACDegB3H+/////D", moves: "UCDDgBA" })).toEqual({
    tick: 1,
    blows: [0, 1, -1, 15, 16, -123, 2 ** 31 - 1],
    moves: [10, 1, -1, 9, 16, 0],
  });
});

test("compact views are read as the same views as their JSON", () => {
  const file = gunzipSync(readFileSync("rts/testdata/compact_views_1.json.gz"));
  const sample: { view: WireView; compact: string }[] = JSON.parse(file.toString());
  const reader = new CompactReader();
  const read = sample.map(({ view, compact }) =>
    reader.read(view.tick, !!view.opening, Buffer.from(compact, "base64")),
  );
  expect(read.length).toBeGreaterThan(300);
  for (const [n, { view }] of sample.entries()) deepStrictEqual(read[n], unpackView(view));
});

test("the head of a compact view gives its tick, its side and whether it is full", () => {
  expect(splitCompact(Uint8Array.of(1, 1, 0))).toEqual({ tick: 0, side: -1, full: true, view: new Uint8Array() });
  const late = splitCompact(Uint8Array.of(1, 16, 0xff, 0xdd, 0x34, 200));
  expect(late).toEqual({ tick: 863_999, side: 7, full: false, view: Uint8Array.of(200) });
});
