import { type Child, h, icon } from "../../ui/dom.ts";
import { t } from "../../ui/i18n.ts";
import { terrainName } from "../shared/art.ts";
import { money, points } from "../shared/format.ts";
import { aptitude, at, attributes, type Rider, terrains } from "../shared/model.ts";
import { radar } from "../shared/radar.ts";
import type { PanelContext } from "./panels.ts";

/** Riders side by side, with the best of each line marked. */
export function comparison({ draft, commands, select }: PanelContext): Child {
  const riders = commands.compared;
  if (riders.length === 0) return h("p", { class: "empty" }, t("echelon.compare.empty"));
  const row = (label: string, value: (rider: Rider) => number, text: (value: number) => string, best = Math.max) => {
    const top = riders.length > 1 && best(...riders.map(value));
    return h(
      "tr",
      null,
      h("th", { scope: "row" }, label),
      riders.map((rider) => h("td", { class: value(rider) === top && "top" }, text(value(rider)))),
    );
  };
  const heading = (rider: Rider, place: number) => {
    const label = t("echelon.compare.remove", { name: rider.name });
    const taker = draft.takerOf(rider);
    return h(
      "th",
      { key: rider.index, scope: "col", class: `side-${place}` },
      h(
        "button",
        { id: `compared-${rider.index}`, class: "link", onclick: () => select(rider) },
        h("bdi", null, rider.name),
      ),
      h(
        "button",
        { class: "quiet tool", "aria-label": label, onclick: () => commands.toggleCompared(rider) },
        icon("close"),
      ),
      taker && h("span", { class: "badge" }, taker.code),
    );
  };
  const shapes = riders.map((rider, place) => ({
    values: rider.aptitudes.map(([value]) => value),
    class: `side-${place}`,
  }));
  return [
    h(
      "table",
      null,
      h("thead", null, h("tr", null, h("td"), riders.map(heading))),
      h(
        "tbody",
        null,
        row(t("echelon.column.salary"), (rider) => rider.salary, money, Math.min),
        row(
          t("echelon.column.age"),
          (rider) => rider.age,
          String,
          () => -1,
        ),
      ),
      h(
        "tbody",
        null,
        terrains.map((terrain) => row(terrainName(terrain), (rider) => aptitude(rider, terrain)[0], points)),
      ),
      h(
        "tbody",
        null,
        attributes.map((name, index) =>
          row(t(`echelon.attribute.${name}`), (rider) => at(rider.attributes, index)[0], String),
        ),
      ),
    ),
    radar(t("echelon.compare"), shapes),
  ];
}
