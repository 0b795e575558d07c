// The choice of a map, for any form: from previews, or by a code.

import { api } from "../../api/client.ts";
import type { Schemas } from "../../api/routes.ts";
import { type Child, h, icon, type Markup } from "../../ui/dom.ts";
import { attempt, copyText, openDialog, renderDialog, submitting, textOf } from "../../ui/feedback.ts";
import { t } from "../../ui/i18n.ts";

type CodedMap = Schemas["moatweb.CodedMap"];
export type ChosenMap = Pick<CodedMap, "code" | "size">;

/** A choice for more sides than this has eight starts, and so another map. */
const FEW_SIDES = 4;

export interface MapChoice {
  /** Undefined for a map that is drawn at the start. */
  code: string | undefined;
  /** That of the maps on offer. A code that is typed brings its own. */
  size: number;
  sides?: number;
  /** Its number, if it is not the active one. It shapes the relief and the streams. */
  tuning?: number | undefined;
  /** Left out for someone who can only look. */
  onChoose?: ((map: ChosenMap | undefined) => unknown) | undefined;
}

/** Shows the map of a coming match, and leads to the choice of another. */
export function mapField(choice: MapChoice): Markup {
  const { code, onChoose } = choice;
  const choose =
    onChoose &&
    h(
      "button",
      { type: "button", key: "choose", class: "small", onclick: () => attempt(() => openPicker(choice, onChoose)) },
      icon("map"),
      t(code ? "maps.change" : "maps.choose"),
    );
  const copy = (text: string) => {
    const label = t("maps.copy", { code: text });
    const attributes = {
      type: "button",
      key: "copy",
      class: "quiet small map-code",
      title: label,
      "aria-label": label,
    };
    return h("button", { ...attributes, onclick: () => copyText(text) }, text, icon("copy"));
  };
  return h(
    "div",
    { class: "field map-field", role: "group", "aria-label": t("maps.label") },
    h("span", null, t("maps.label")),
    code && preview(code, choice, t("maps.preview", { code })),
    h("div", { class: "map-line" }, code ? copy(code) : h("b", null, t("maps.secret")), choose),
  );
}

function preview(code: string, { sides = 0, tuning = 0 }: MapChoice, alt: string): Markup {
  const src = `/maps/${encodeURIComponent(code)}/preview.png?tuning=${tuning}${sides > FEW_SIDES ? "&sides=8" : ""}`;
  return h("img", { key: src, class: "map-preview", src, alt });
}

async function openPicker(choice: MapChoice, onChoose: (map?: ChosenMap) => unknown): Promise<void> {
  const { code, size } = choice;
  const draw = () => api("GET /api/moat/maps", { size });
  const pick = (map?: ChosenMap) => {
    dialog.close();
    return onChoose(map && { code: map.code, size: map.size });
  };
  const card = (map: CodedMap) =>
    h(
      "button",
      { key: map.code, class: "map-card", onclick: () => pick(map) },
      preview(map.code, choice, ""),
      h("span", { class: "map-code" }, map.code),
    );
  const typed = submitting(async (data) => {
    // A slash or a dot would change the route.
    const code = textOf(data, "code").replace(/[/.\s]+/g, "-");
    pick(await api("GET /api/moat/maps/{code}", { code }));
  });
  const more = () => attempt(async () => renderDialog(dialog, content(await draw())));
  const content = (maps: CodedMap[]): Child => [
    h("div", { class: "map-cards" }, maps.map(card)),
    h("p", { class: "muted" }, t("maps.help")),
    h(
      "form",
      { class: "map-entry", onsubmit: typed },
      h("input", {
        name: "code",
        required: true,
        maxlength: 40,
        autocomplete: "off",
        autocapitalize: "characters",
        spellcheck: "false",
        placeholder: t("maps.code"),
        "aria-label": t("maps.code"),
      }),
      h("button", null, t("maps.use")),
    ),
    h(
      "div",
      { class: "actions" },
      h("button", { class: "quiet", onclick: () => dialog.close() }, t("common.cancel")),
      code && h("button", { onclick: () => pick() }, icon("lock"), t("maps.toSecret")),
      h("button", { onclick: more }, icon("replay"), t("maps.more")),
    ),
  ];
  const dialog: HTMLDialogElement = openDialog(t("maps.choose"), content(await draw()));
  dialog.classList.add("map-picker");
}
