import { type Child, h, type Markup } from "../../ui/dom.ts";
import { t } from "../../ui/i18n.ts";
import { heat, terrainIcon, terrainName } from "./art.ts";
import { countryName, exactMoney, rating } from "./format.ts";
import { aptitude, at, attributes, middle, type Rating, type Rider, terrains } from "./model.ts";

/** A rider's card. Its badge says how far the ratings can be trusted. */
export function riderCard(rider: Rider, badge: Markup, ...under: Child[]): Child {
  const { age, height, weight } = rider;
  return [
    h("h2", { class: "rider-name" }, terrainIcon(rider.best), h("bdi", null, rider.name)),
    h("p", { class: "muted" }, t("echelon.rider.facts", { age, height, weight, country: countryName(rider.country) })),
    h("p", { class: "spread" }, h("b", { class: "rider-salary" }, exactMoney(rider.salary)), badge),
    under,
    ratingLists(rider),
  ];
}

/** A rider's aptitudes, then his attributes. */
export function ratingLists(rider: { aptitudes: Rating[]; attributes: Rating[] }): Child {
  return [
    h(
      "dl",
      { class: "aptitudes" },
      terrains.map((terrain) =>
        h(
          "div",
          { class: heat(middle(aptitude(rider, terrain))) },
          h("dt", { title: terrainName(terrain) }, t(`echelon.terrain.${terrain}.short`)),
          h("dd", null, rating(aptitude(rider, terrain))),
        ),
      ),
    ),
    h(
      "dl",
      { class: "attributes" },
      attributes.map((name, index) => {
        const value = at(rider.attributes, index);
        return h(
          "div",
          null,
          h("dt", null, t(`echelon.attribute.${name}`)),
          h("dd", null, bar(value), rating(value, String)),
        );
      }),
    ),
  ];
}

function bar(value: Rating): Markup {
  const [low, high] = value;
  const style = { left: `${low === high ? 0 : low}%`, right: `${100 - high}%` };
  return h("span", { class: "bar" }, h("i", { class: heat(middle(value)), style }));
}
