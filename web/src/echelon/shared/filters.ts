import { type Attributes, type Child, h, type Markup } from "../../ui/dom.ts";
import { type Choice, dropdown } from "../../ui/fields.ts";
import { t } from "../../ui/i18n.ts";
import { terrainName } from "./art.ts";
import { byCountryName, countryName, searchable } from "./format.ts";
import { type Rider, terrains } from "./model.ts";

const CENTS_PER_THOUSAND = 100_000;

/** The search box and the filters of a list of riders. */
export class Filters {
  readonly markup: Markup;
  private readonly names: string[];
  private readonly values: Record<string, string> = {};
  private words: string[] = [];

  constructor(riders: Rider[], onChange: () => void, ...others: Child[]) {
    this.names = riders.map((rider) => searchable(rider.name));
    const control = (name: string, label: string): Attributes<HTMLElement & { value?: string }> => ({
      name,
      "aria-label": label,
      oninput: ({ currentTarget }) => {
        this.values[name] = currentTarget.value ?? "";
        this.words = searchable(this.values.search ?? "").split(/\s+/);
        onChange();
      },
    });
    const bound = (name: string) => {
      const label = t(`echelon.filter.${name}`);
      return h("input", {
        ...control(name, label),
        type: "number",
        min: 0,
        step: "any",
        class: name,
        placeholder: label,
        title: label,
      });
    };
    const list = (name: string, any: string, values: string[], text: (value: string) => string) =>
      dropdown(control(name, t(`echelon.column.${name}`)), [
        ["", any],
        ...values.map((value): Choice => [value, text(value)]),
      ]);
    const countries = byCountryName([...new Set(riders.map((rider) => rider.country))]);
    const placeholder = t("echelon.filter.search");
    this.markup = h(
      "search",
      { class: "row filters" },
      h("input", { ...control("search", placeholder), type: "search", placeholder, autocomplete: "off" }),
      list("best", t("echelon.filter.anyTerrain"), terrains, terrainName),
      list("country", t("echelon.filter.anyCountry"), countries, countryName),
      ["youngest", "oldest", "dearest"].map(bound),
      others,
    );
  }

  allows(rider: Rider): boolean {
    const { best, country, youngest, oldest, dearest } = this.values;
    return (
      (!best || rider.best === best) &&
      (!country || rider.country === country) &&
      (!youngest || rider.age >= Number(youngest)) &&
      (!oldest || rider.age <= Number(oldest)) &&
      (!dearest || rider.salary <= Number(dearest) * CENTS_PER_THOUSAND) &&
      this.words.every((word) => this.names[rider.index]?.includes(word))
    );
  }
}
