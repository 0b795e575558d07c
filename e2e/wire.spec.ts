import { unpackView } from "../web/src/moat/wire.ts";
import { expect, test } from "./harness/index.ts";

test("packed rows are read as the server writes them", () => {
  expect(unpackView({ tick: 1, blows: "ACDegB3H+/////D", moves: "UCDDgBA" })).toEqual({
    tick: 1,
    blows: [0, 1, -1, 15, 16, -123, 2 ** 31 - 1],
    moves: [10, 1, -1, 9, 16, 0],
  });
});
