// The steps that found a team.

import { type Child, h, icon } from "../../ui/dom.ts";
import { dropdown } from "../../ui/dropdown.ts";
import { t } from "../../ui/i18n.ts";
import { jersey, kits, terrainIcon } from "../shared/art.ts";
import { allCountries, countryName, money } from "../shared/format.ts";
import { type Focus, focuses, type Level } from "../shared/model.ts";
import { choices, field } from "./fields.ts";
import type { Lobby } from "./lobby.ts";
import { mostTitles, type Project } from "./project.ts";

export interface StepContext {
  lobby: Lobby;
  project: Project;
  /** Draws the whole page again. */
  redraw(): void;
  /** Draws only the preview, which leaves the field being typed in alone. */
  preview(): void;
}

export const levels: Level[] = ["low", "median", "high"];

export function ambitionStep({ lobby, project: { founding }, preview }: StepContext): Child {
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
    value: focus as Focus,
    label: [terrain ? terrainIcon(terrain) : icon("sliders"), t(`echelon.focus.${focus}`)],
    hint: t(`echelon.focus.${focus}.hint`),
  }));
  return [
    choices("division", t("echelon.setup.division"), divisions, founding.division, (division) => {
      founding.division = division;
      preview();
    }),
    choices("focus", t("echelon.setup.focus"), focusOptions, founding.focus, (focus) => {
      founding.focus = focus;
      preview();
    }),
    h("p", { class: "muted" }, t("echelon.setup.focus.hint")),
  ];
}

export function sponsorsStep({ lobby, project, redraw, preview }: StepContext): Child {
  const { founding } = project;
  const brand = (name: string) => {
    const checked = founding.titles.includes(name);
    const onchange = () => {
      project.toggleTitle(name, lobby);
      redraw();
    };
    const disabled = !checked && founding.titles.length >= mostTitles;
    return h("label", null, h("input", { type: "checkbox", id: `brand-${name}`, checked, disabled, onchange }), name);
  };
  const template: HTMLInputElement = h("input", {
    id: "template",
    value: founding.template,
    required: true,
    maxlength: 48,
    autocomplete: "off",
    oninput: () => {
      founding.template = template.value;
      preview();
    },
  });
  const suggestion = (text: string, index: number) => {
    const onclick = () => {
      founding.template = text;
      redraw();
    };
    return h("button", { type: "button", id: `template-${index}`, class: "small", onclick }, project.nameBy(text));
  };
  // A title that someone else has just taken stays listed, so that it can be unticked.
  const offered = [...new Set([...lobby.brands, ...founding.titles])].sort();
  return [
    h("fieldset", { class: "choices brands" }, h("legend", null, t("echelon.setup.titles")), offered.map(brand)),
    founding.titles.length > 0 && [
      field(t("echelon.setup.template"), template, t("echelon.setup.template.hint")),
      h("div", { class: "row" }, project.templates.map(suggestion)),
    ],
  ];
}

export function coloursStep({ project, redraw, preview }: StepContext): Child {
  const { founding } = project;
  const code: HTMLInputElement = h("input", {
    id: "code",
    value: founding.code,
    required: true,
    pattern: "[A-Za-z]{2,4}",
    maxlength: 4,
    autocomplete: "off",
    oninput: () => {
      founding.code = code.value.toUpperCase();
      project.codeTyped = true;
      preview();
    },
  });
  const colour = (index: 0 | 1) => {
    const oninput = () => {
      founding.colours[index] = input.value;
      preview();
    };
    const input = h("input", { type: "color", id: `colour-${index}`, value: founding.colours[index], oninput });
    return field(t(`echelon.setup.colour.${index}`), input);
  };
  const kit = (colours: [string, string], index: number) => {
    const onclick = () => {
      founding.colours = [...colours];
      redraw();
    };
    const state = {
      "aria-label": t("echelon.setup.kit", { number: index + 1 }),
      "aria-pressed": `${colours}` === `${founding.colours}`,
    };
    return h(
      "button",
      { type: "button", id: `kit-${index}`, ...state, onclick },
      jersey({ code: founding.code, colours }),
    );
  };
  const countries = allCountries().map((country): [string, string] => [country, countryName(country)]);
  const country = dropdown({ id: "country" }, countries, founding.country, (chosen) => {
    founding.country = chosen;
    preview();
  });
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

export function budgetStep({ lobby, project, preview }: StepContext): Child {
  const offer = lobby.divisions.find(({ division }) => division === project.founding.division);
  const options = levels.map((level) => ({
    value: level,
    label: t(`echelon.level.${level}`),
    hint: [h("b", null, money(offer?.[level] ?? 0)), t(`echelon.level.${level}.hint`)],
  }));
  return [
    choices("level", t("echelon.setup.level"), options, project.level, (level) => {
      project.level = level;
      preview();
    }),
    h("p", { class: "muted" }, t("echelon.setup.level.hint")),
  ];
}
