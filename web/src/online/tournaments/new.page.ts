import { api } from "../../api/client.ts";
import type { Schemas } from "../../api/routes.ts";
import { type ChosenMap, mapField } from "../../moat/maps/picker.ts";
import { boot, type Child, find, h, icon, type Markup } from "../../ui/dom.ts";
import { onSubmit } from "../../ui/feedback.ts";
import { type Choice, dropdown, field, radio } from "../../ui/fields.ts";
import { t } from "../../ui/i18n.ts";
import { goTo } from "../../ui/navigation.ts";
import { render } from "../../ui/render.ts";
import { sizeName, tickBox } from "../parts.ts";
import { detailsFields, detailsOf, select } from "./details.ts";
import { formatMinutes, type Tuning, tuningName } from "./model.ts";

type Terms = Schemas["moatweb.NewTournament"];

const FORMATS = ["swiss", "knockout", "round_robin"] as const;
const ADMISSIONS = ["people", "bots", "anyone"] as const;
const WAITS = [2, 5, 10, 15, 30, 60, 1440, 4320, 10_080];
const MAX_SWISS_ROUNDS = 20;

const { sizes, tunings } = boot<{ sizes: number[]; tunings: Tuning[] }>();
/** The choices on which other fields depend. The rest are read from the form. */
const chosen = {
  format: "swiss" as Terms["format"],
  series: 1 as NonNullable<Terms["series"]>,
  teamSize: 1,
  admits: "people" as NonNullable<Terms["admits"]>,
  public: false,
  rated: false,
  sharedMap: true,
  size: 144,
  tuning: 0,
  map: "",
};

function choose(change: Partial<typeof chosen>): void {
  Object.assign(chosen, change);
  show();
}

function choices<Name extends keyof typeof chosen>(
  name: Name,
  legend: string,
  options: (readonly [(typeof chosen)[Name], Child])[],
): Markup {
  return h(
    "fieldset",
    { class: "choices" },
    h("legend", null, legend),
    options.map(([value, label]) =>
      h(
        "label",
        null,
        radio({ name }, chosen[name] === value, () => choose({ [name]: value })),
        label,
      ),
    ),
  );
}

function formatFields(): Child {
  const rounds = Array.from({ length: MAX_SWISS_ROUNDS }, (_, index): Choice => [index + 1, String(index + 1)]);
  const waits = WAITS.map((minutes): Choice => [minutes, formatMinutes(minutes)]);
  return [
    choices(
      "format",
      t("tournament.formatField"),
      FORMATS.map((format) => [format, t(`tournament.format.${format}`)]),
    ),
    h("p", { class: "muted" }, t(`tournament.formatHint.${chosen.format}`)),
    choices(
      "series",
      t("tournament.series"),
      ([1, 3, 5] as const).map((series) => [
        series,
        series > 1 ? t("tournament.bestOf", { series }) : t("tournament.oneMatch"),
      ]),
    ),
    h(
      "div",
      { class: "field-pair" },
      field(t("tournament.wait"), select("wait", waits, 10), t("tournament.waitHint")),
      chosen.format === "swiss" &&
        field(t("tournament.rounds"), select("rounds", [[0, t("tournament.roundsToFit")], ...rounds])),
    ),
  ];
}

function entrantFields(): Child {
  return [
    choices("public", t("lobbies.who"), [
      [false, [icon("link"), t("lobby.private")]],
      [true, [icon("globe"), t("lobby.public")]],
    ]),
    choices(
      "teamSize",
      t("tournament.teams"),
      [1, 2, 3, 4].map((size) => [size, `${size}v${size}`]),
    ),
    h(
      "div",
      { class: "field-pair" },
      field(
        t("tournament.admitsField"),
        dropdown(
          { name: "admits" },
          ADMISSIONS.map((admits) => [admits, t(`tournament.admits.${admits}`)] as const),
          chosen.admits,
          (admits) => choose({ admits, rated: chosen.rated && admits === "people" }),
        ),
      ),
      field(
        t("tournament.maxEntrants"),
        h("input", { type: "number", name: "most", min: 2, max: 256, placeholder: 256 }),
      ),
    ),
    chosen.admits === "people" &&
      tickBox("rated", t("tournament.ratedField"), chosen.rated, (rated) => choose({ rated })),
  ];
}

function mapFields(): Child {
  const { size, tuning, map, teamSize, sharedMap } = chosen;
  const offered = [...new Set([...sizes, size])]
    .sort((a, b) => a - b)
    .map((size) => [size, sizeName({ size })] as const);
  const tuningChoices: Choice<number>[] = [
    [0, t("lobby.activeTuning")],
    ...tunings.map((one): Choice<number> => [one.number, tuningName(one)]),
  ];
  const onChoose = (picked?: ChosenMap) => choose({ map: picked?.code ?? "", size: picked?.size ?? size });
  return [
    h(
      "div",
      { class: "field-pair" },
      field(
        t("common.mapSize"),
        dropdown({ name: "size" }, offered, size, (size) => choose({ size, map: "" })),
      ),
      field(
        t("common.tuning"),
        dropdown({ name: "tuning" }, tuningChoices, tuning, (tuning) => choose({ tuning })),
      ),
    ),
    mapField({ code: map || undefined, size, sides: 2 * teamSize, tuning, onChoose }),
    !map && tickBox("shared", t("tournament.sharedMap"), sharedMap, (sharedMap) => choose({ sharedMap })),
  ];
}

function show(): void {
  const card = (...children: Child[]) => h("div", { class: "card stack" }, children);
  render(
    find("#terms"),
    card(detailsFields({ name: "" }), formatFields()),
    card(entrantFields(), mapFields()),
    h(
      "div",
      { class: "stack terms-foot", "data-refusal": true },
      h("button", { class: "primary large" }, icon("trophy"), t("tournament.create")),
    ),
  );
}

onSubmit("#terms", async (data) => {
  const number = (name: string) => Number(data.get(name));
  const body = {
    ...chosen,
    ...detailsOf(data),
    sharedMap: chosen.sharedMap && !chosen.map,
    waitMinutes: number("wait"),
    swissRounds: number("rounds"),
    ...(number("most") > 0 && { maxEntrants: number("most") }),
  };
  const { id } = await api("POST /api/tournaments", { body });
  goTo(`/tournaments/${id}`);
});

show();
