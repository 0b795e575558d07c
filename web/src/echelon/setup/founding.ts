// The steps that found a team.

import { type Child, h, icon } from "../../ui/dom.ts";
import { type Choice, checkbox, dropdown, field } from "../../ui/fields.ts";
import { t } from "../../ui/i18n.ts";
import { jersey, kits, terrainIcon } from "../shared/art.ts";
import { allCountries, countryName, money } from "../shared/format.ts";
import { focuses, type Level } from "../shared/model.ts";
import { choices } from "./fields.ts";
import type { Founding, Lobby } from "./lobby.ts";
import { mostTitles, type NewTeam } from "./new_team.ts";

export interface StepContext {
  lobby: Lobby;
  newTeam: NewTeam;
  /** Changes the founding, and draws the page. */
  set(change: Partial<Founding>): void;
}

export const levels: Level[] = ["low", "median", "high"];

const countries = allCountries().map((country): Choice<string> => [country, countryName(country)]);

export function ambitionStep({ lobby, newTeam: { founding }, set }: StepContext): Child {
  const divisions = lobby.divisions.map(({ division, rounds, room }) => {
    const teams = lobby.teams.filter((team) => team.division === division).length;
    return {
      value: division,
      label: t(`echelon.division.${division}`),
      hint: [
        t("echelon.setup.division.hint", { teams, rounds }),
        lobby.live && [h("br"), t("echelon.setup.room", { count: room })],
      ],
      disabled: lobby.live && room === 0 && !lobby.founding,
    };
  });
  const focusOptions = Object.entries(focuses).map(([focus, terrain]) => ({
    value: focus,
    label: [terrain ? terrainIcon(terrain) : icon("sliders"), t(`echelon.focus.${focus}`)],
    hint: t(`echelon.focus.${focus}.hint`),
  }));
  return [
    choices("division", t("echelon.setup.division"), divisions, founding.division, (division) => set({ division })),
    choices("focus", t("echelon.setup.focus"), focusOptions, founding.focus, (focus) => set({ focus })),
    h("p", { class: "muted" }, t("echelon.setup.focus.hint")),
  ];
}

export function sponsorsStep({ lobby, newTeam, set }: StepContext): Child {
  const { founding } = newTeam;
  const brand = (name: string) => {
    const checked = founding.titles.includes(name);
    const disabled = !checked && founding.titles.length >= mostTitles;
    const box = checkbox({ id: `brand-${name}`, disabled }, checked, () => set(newTeam.withTitleToggled(name, lobby)));
    return h("label", { key: name }, box, name);
  };
  const template = h("input", {
    id: "template",
    value: founding.template,
    required: true,
    maxlength: 48,
    autocomplete: "off",
    oninput: (event) => set({ template: event.currentTarget.value }),
  });
  const suggestion = (template: string) =>
    h("button", { type: "button", class: "small", onclick: () => set({ template }) }, newTeam.nameBy(template));
  // A title that someone else has just taken stays listed, so that it can be unticked.
  const offered = [...new Set([...lobby.brands, ...founding.titles])].sort();
  return [
    h("fieldset", { class: "choices brands" }, h("legend", null, t("echelon.setup.titles")), offered.map(brand)),
    founding.titles.length > 0 && [
      field(t("echelon.setup.template"), template, t("echelon.setup.template.hint")),
      h("div", { class: "row" }, newTeam.templates.map(suggestion)),
    ],
  ];
}

export function coloursStep({ newTeam, set }: StepContext): Child {
  const { founding } = newTeam;
  const code = h("input", {
    id: "code",
    value: founding.code,
    required: true,
    pattern: "[A-Za-z]{2,4}",
    maxlength: 4,
    autocomplete: "off",
    oninput: (event) => {
      newTeam.codeTyped = true;
      set({ code: event.currentTarget.value.toUpperCase() });
    },
  });
  const colour = (index: 0 | 1) =>
    field(
      t(`echelon.setup.colour.${index}`),
      h("input", {
        type: "color",
        value: founding.colours[index],
        oninput: (event) => set({ colours: founding.colours.with(index, event.currentTarget.value) }),
      }),
    );
  const kit = (colours: [string, string], index: number) => {
    const onclick = () => set({ colours });
    const state = {
      "aria-label": t("echelon.setup.kit", { number: index + 1 }),
      "aria-pressed": `${colours}` === `${founding.colours}`,
    };
    return h("button", { type: "button", ...state, onclick }, jersey({ code: founding.code, colours }));
  };
  const country = dropdown({ id: "country" }, countries, founding.country, (country) => set({ country }));
  return [
    h(
      "div",
      { class: "grid" },
      field(t("echelon.setup.code"), code, t("echelon.setup.code.hint")),
      field(t("echelon.setup.country"), country),
    ),
    h("fieldset", { class: "kits" }, h("legend", null, t("echelon.setup.kits")), kits.map(kit)),
    h("div", { class: "row" }, colour(0), colour(1)),
  ];
}

export function budgetStep({ lobby, newTeam, set }: StepContext): Child {
  const offer = lobby.divisions.find(({ division }) => division === newTeam.founding.division);
  const options = levels.map((level) => ({
    value: level,
    label: t(`echelon.level.${level}`),
    hint: [h("b", null, money(offer?.[level] ?? 0)), t(`echelon.level.${level}.hint`)],
  }));
  return [
    choices("level", t("echelon.setup.level"), options, newTeam.level, (level) => {
      newTeam.level = level;
      set({});
    }),
    h("p", { class: "muted" }, t("echelon.setup.level.hint")),
  ];
}
