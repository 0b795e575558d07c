// The steps that found a team.

import { type Attributes, type Child, h, icon } from "../../ui/dom.ts";
import { type Choice, checkbox, dropdown, field } from "../../ui/fields.ts";
import { t } from "../../ui/i18n.ts";
import { jersey, kits, terrainIcon } from "../shared/art.ts";
import { allCountries, countryName, money } from "../shared/format.ts";
import { focuses, type Level } from "../shared/model.ts";
import { choices } from "./fields.ts";
import type { Lobby } from "./lobby.ts";
import { type Edits, mostTitles, type NewTeam } from "./new_team.ts";
import { nameOf, suggestedTemplates, templateOf } from "./team_name.ts";

export interface StepContext {
  lobby: Lobby;
  newTeam: NewTeam;
  /** Changes the founding, and draws the page. */
  set(change: Edits): void;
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

function problem(id: string, text: string | undefined): Child {
  return text && h("p", { id: `${id}-problem`, class: "bad", role: "alert" }, text);
}

/** The attributes that tie a field to its problem. */
function validity(id: string, text: string | undefined): Attributes<HTMLInputElement> {
  return { id, "aria-invalid": text !== undefined, "aria-describedby": text && `${id}-problem` };
}

export function sponsorsStep(context: StepContext): Child {
  const { lobby, newTeam, set } = context;
  const { titles } = newTeam.typed;
  const brand = (name: string) => {
    const checked = titles.includes(name);
    const disabled = !checked && titles.length >= mostTitles;
    const box = checkbox({ id: `brand-${name}`, disabled }, checked, () => set(newTeam.withTitleToggled(name)));
    return h("label", { key: name }, box, name);
  };
  // A title that someone else has just taken stays listed, so that it can be unticked.
  const offered = [...new Set([...lobby.brands, ...titles])].sort();
  return [
    h("fieldset", { class: "choices brands" }, h("legend", null, t("echelon.setup.titles")), offered.map(brand)),
    problem("titles", newTeam.titlesProblem),
    titles.length > 0 && nameField(context),
  ];
}

function nameField({ newTeam, set }: StepContext): Child {
  const { typed, name, nameProblem } = newTeam;
  const { titles } = typed;
  const input = h("input", {
    ...validity("name", nameProblem),
    value: nameOf(typed.template, titles),
    autocomplete: "off",
    oninput: (event) => set({ template: templateOf(event.currentTarget.value, titles) }),
  });
  const suggestion = (template: string) =>
    h("button", { type: "button", class: "small", onclick: () => set({ template }) }, nameOf(template, titles));
  return [
    field(t("echelon.setup.name"), input, nameProblem ? undefined : t("echelon.setup.name.hint", { name })),
    problem("name", nameProblem),
    h("div", { class: "row suggestions" }, suggestedTemplates(titles.length).map(suggestion)),
  ];
}

export function coloursStep({ newTeam: { founding, codeProblem }, set }: StepContext): Child {
  const code = h("input", {
    ...validity("code", codeProblem),
    value: founding.code,
    maxlength: 4,
    autocomplete: "off",
    oninput: (event) => set({ code: event.currentTarget.value.toUpperCase() }),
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
      h("div", null, field(t("echelon.setup.code"), code, t("echelon.setup.code.hint")), problem("code", codeProblem)),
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
    choices("level", t("echelon.setup.level"), options, newTeam.level, (level) => set({ level })),
    h("p", { class: "muted" }, t("echelon.setup.level.hint")),
  ];
}
