import { type Child, h } from "../../ui/dom.ts";
import { dropdown } from "../../ui/dropdown.ts";
import { t } from "../../ui/i18n.ts";
import { terrainName } from "./art.ts";
import { byCountryName, countryName, searchable } from "./format.ts";
import { type Rider, terrains } from "./model.ts";

function bound(key: string): HTMLInputElement {
  const label = t(`echelon.filter.${key}`);
  return h("input", {
    type: "number",
    min: 0,
    step: "any",
    class: key,
    placeholder: label,
    "aria-label": label,
    title: label,
  });
}

/** The search box and the filters of a list of riders. */
export class Filters {
  readonly element: HTMLElement;
  readonly search = h("input", {
    type: "search",
    placeholder: t("echelon.filter.search"),
    "aria-label": t("echelon.filter.search"),
    autocomplete: "off",
  });

  private readonly names: string[];
  private passes: (rider: Rider) => boolean = () => true;

  constructor(riders: Rider[], onChange: () => void, ...others: Child[]) {
    this.names = riders.map((rider) => searchable(rider.name));
    const countries = byCountryName([...new Set(riders.map((rider) => rider.country))]);
    const terrain = dropdown({ "aria-label": t("echelon.column.best") }, [
      ["", t("echelon.filter.anyTerrain")],
      ...terrains.map((terrain): [string, string] => [terrain, terrainName(terrain)]),
    ]);
    const country = dropdown({ "aria-label": t("echelon.column.country") }, [
      ["", t("echelon.filter.anyCountry")],
      ...countries.map((code): [string, string] => [code, countryName(code)]),
    ]);
    const [youngest, oldest, dearest] = [bound("youngest"), bound("oldest"), bound("dearest")];
    const oninput = () => {
      const words = searchable(this.search.value).split(/\s+/);
      const [best, from] = [terrain.value, country.value];
      const most = (input: HTMLInputElement) => (input.value === "" ? Number.POSITIVE_INFINITY : input.valueAsNumber);
      const [lowestAge, highestAge, highestSalary] = [Number(youngest.value), most(oldest), most(dearest) * 1000 * 100];
      this.passes = (rider) =>
        (!best || rider.best === best) &&
        (!from || rider.country === from) &&
        rider.age >= lowestAge &&
        rider.age <= highestAge &&
        rider.salary <= highestSalary &&
        words.every((word) => this.names[rider.index]?.includes(word));
      onChange();
    };
    this.element = h(
      "search",
      { class: "filters", oninput },
      this.search,
      terrain,
      country,
      youngest,
      oldest,
      dearest,
      others,
    );
  }

  allows(rider: Rider): boolean {
    return this.passes(rider);
  }
}
