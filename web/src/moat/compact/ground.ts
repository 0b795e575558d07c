// The ground of a compact view, as rts/view_compact_ground.go describes it.

import { CELL_BYTES, RUN_HEADER_BYTES } from "../ground.ts";
import type { Bits } from "./bits.ts";

const LONGEST_RUN = 0xffff;

/** Reads indexes of cells, each as rows down and columns across from the one before. */
export function indexReader(bits: Bits, size: number): () => number {
  let x = 0;
  let y = 0;
  return () => {
    y += bits.uint(1);
    x += bits.int(2);
    return y * size + x;
  };
}

/** Gives the runs of cells that Ground.apply takes. */
export function readGround(bits: Bits, size: number): Uint8Array {
  let left = bits.uint(0);
  const bytes = new Uint8Array(left * (RUN_HEADER_BYTES + CELL_BYTES));
  const data = new DataView(bytes.buffer);
  const readIndex = indexReader(bits, size);
  const readCell = cellReader(bits);
  let end = 0;
  let header = 0;
  let length = 0;
  let index = 0;
  while (left > 0) {
    if (!bits.flag()) {
      index = readIndex();
      length = 0;
    }
    const alike = bits.uint(0) + 1;
    const [packed, amount] = readCell();
    for (const after = index + alike; index < after; index++) {
      if (length % LONGEST_RUN === 0) {
        header = end;
        end += RUN_HEADER_BYTES;
        data.setUint32(header, index, true);
      }
      data.setUint16(header + 4, (length++ % LONGEST_RUN) + 1, true);
      data.setUint32(end, packed, true);
      data.setUint16(end + 4, amount, true);
      end += CELL_BYTES;
    }
    left -= alike;
  }
  return bytes.subarray(0, end);
}

/** Reads cells, each against the one before and the last amount of its cover. */
function cellReader(bits: Bits): () => [packed: number, amount: number] {
  const amounts = new Uint16Array(16);
  let original = 0;
  let biome = 0;
  return () => {
    original += bits.int(0);
    const cover = bits.uint(0);
    let altitude = original;
    let wet = 0;
    if (!bits.flag()) {
      altitude += bits.int(0);
      biome = bits.uint(1);
      wet = bits.uint(0) | (bits.uint(0) << 4);
      amounts[cover] += bits.int(0);
    }
    return [altitude | (original << 8) | (cover << 16) | (biome << 20) | (wet << 24), amounts[cover]];
  };
}
