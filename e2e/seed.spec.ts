import { call, expect, listenToMatch, Server, test } from "./harness/index.ts";

test("the same seed gives the same map and races, and another gives another", async ({ page, server }) => {
  const mapOf = async ({ url }: Server) => {
    await page.goto(url);
    await call(page, "POST", "/api/guests", {});
    const { id } = await call(page, "POST", "/api/moat/matches", { size: 48, opponents: [{ bot: "idle" }] });
    const { opening, ground } = await listenToMatch(page, id, ({ type, view }) => type === "view" && view);
    await page.goto("about:blank");
    return { opening, ground };
  };
  const first = await mapOf(server);
  for (const seed of [server.seed, `not ${server.seed}`]) {
    const other = await new Server([], seed).start();
    const map = await mapOf(other).finally(() => other.remove());
    if (seed === server.seed) expect(map, "REJEU_BINARY needs the build tag fixedseeds").toEqual(first);
    else expect(map.ground).not.toEqual(first.ground);
  }
});
