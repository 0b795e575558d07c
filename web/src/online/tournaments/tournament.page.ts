import { type Child, find, h } from "../../ui/dom.ts";
import { copyText } from "../../ui/feedback.ts";
import { render } from "../../ui/render.ts";
import { about, rules } from "./about.ts";
import { actsCard } from "./acts.ts";
import { bracket, roundCard } from "./board.ts";
import { statusBadge, type Tournament, traits } from "./model.ts";
import { organiserCard } from "./organiser.ts";
import { ownCard } from "./own.ts";
import { entrantsCard, podium, standingsCard } from "./standings.ts";
import { watch } from "./store.ts";

const link = find("#link", HTMLInputElement);
link.addEventListener("focus", () => link.select());
find("#copy").addEventListener("click", () => copyText(link.value));

function split(key: string, wide: Child, narrow: Child): Child {
  return h("div", { key, class: "split" }, h("div", { class: "stack" }, wide), h("div", { class: "stack" }, narrow));
}

function body(tournament: Tournament): Child {
  const aside = [about(tournament), rules(tournament)];
  if (tournament.status === "open") return split("open", [entrantsCard(tournament), actsCard(tournament)], aside);
  if (tournament.format !== "knockout") {
    const tables = [roundCard(tournament), standingsCard(tournament)];
    return split("table", [tournament.status === "finished" ? tables.reverse() : tables, actsCard(tournament)], aside);
  }
  return [bracket(tournament), split("bracket", [actsCard(tournament), entrantsCard(tournament)], aside)];
}

watch((tournament) => {
  render(find("h1"), h("bdi", null, tournament.name));
  render(
    find("#summary"),
    statusBadge(tournament),
    traits(tournament).map((trait) => h("span", { class: "badge" }, trait)),
  );
  render(find("#tournament"), podium(tournament), ownCard(tournament), organiserCard(tournament), body(tournament));
});
