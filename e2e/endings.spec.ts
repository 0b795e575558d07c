// The wording of each way in which a match ends: no browser, no server.
import { readFileSync } from "node:fs";
import { expect, test } from "@playwright/test";

const ann = { name: "Ann", side: 0, team: 0 };
const ally = { name: "Ally", side: 1, team: 0 };
const bo = { name: "Bo", side: 2, team: 1 };
const gone = (player) => ({ ...player, left: true });

test("whoever left is never named as a winner, and each ending has its own words", async () => {
  const messages = JSON.parse(readFileSync("web/src/moat/en.json", "utf8"));
  Object.assign(globalThis, { messages });
  const { describeEnding } = await import("../web/src/moat/ending.ts");
  const words = (reason, winners, ...players) => describeEnding({ reason, winners, tick: 600 }, players, () => "Elves");

  for (const reason of ["elimination", "monument", "time"]) {
    expect(words(reason, [0, 1], ann, gone(ally), bo)).toContain("Ann");
    expect(words(reason, [0, 1], ann, gone(ally), bo)).not.toContain("Ally");
    expect(words(reason, [0], ann, gone({ ...ally, side: 0 }), bo)).not.toContain("Ally");
  }
  expect(words("elimination", [0], ann, gone(bo))).toBe("Won after 1:00 by Ann. Left the match: Bo.");
  expect(words("elimination", [], gone(ann), gone(bo))).toBe("Every player had left the match after 1:00.");
  expect(words("elimination", [], ann, gone(bo))).toBe("No side was left in play after 1:00.");
  expect(words("elimination", [1])).toBe("Won after 1:00 by Elves: no opponent is left.");
  expect(words("tooLong", null, ann, bo)).toContain("was stopped");
  expect(words("unheardOf", [0], ann, bo)).toBe("The match ended after 1:00.");
});
