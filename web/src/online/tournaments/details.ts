/** The fields for a tournament's name, start and check-in, which can change until it starts. */
import type { Schemas } from "../../api/routes.ts";
import { type Child, h, type Markup } from "../../ui/dom.ts";
import { textOf } from "../../ui/feedback.ts";
import { type Choice, field } from "../../ui/fields.ts";
import { t } from "../../ui/i18n.ts";
import { formatMinutes } from "./model.ts";

type Details = Schemas["tournament.Details"];

const CHECK_INS = [5, 10, 15, 30, 60];

/** A list that keeps what the user chose when its form is drawn again. */
export function select(name: string, choices: readonly Choice[], first?: string | number): Markup {
  const preset = (element: HTMLOptionElement) => {
    element.defaultSelected = element.value === String(first);
  };
  return h(
    "select",
    { name },
    choices.map(([value, text]) => h("option", { key: value, value, oncreate: preset }, text)),
  );
}

function startsWith(value: string): (input: HTMLInputElement) => void {
  return (input) => {
    input.value = value;
  };
}

function localTime(moment: string): string {
  const date = new Date(moment);
  return new Date(date.getTime() - date.getTimezoneOffset() * 60_000).toISOString().slice(0, 16);
}

export function detailsFields({ name, starts, checkInMinutes = 0 }: Details): Child {
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  const checkIns = [...new Set([0, ...CHECK_INS, checkInMinutes])].map(
    (minutes): Choice => [
      minutes,
      minutes ? t("tournament.before", { time: formatMinutes(minutes) }) : t("tournament.noCheckIn"),
    ],
  );
  return [
    field(
      t("tournament.name"),
      h("input", { name: "name", required: true, maxlength: 60, oncreate: startsWith(name) }),
    ),
    h(
      "div",
      { class: "field-pair" },
      field(
        t("tournament.start"),
        h("input", { type: "datetime-local", name: "starts", oncreate: startsWith(starts ? localTime(starts) : "") }),
        t("tournament.startHint", { zone }),
      ),
      field(t("tournament.checkInField"), select("checkIn", checkIns, checkInMinutes), t("tournament.checkInHint")),
    ),
  ];
}

export function detailsOf(data: FormData): Details {
  const starts = textOf(data, "starts");
  return {
    name: textOf(data, "name"),
    checkInMinutes: Number(data.get("checkIn")),
    ...(starts && { starts: new Date(starts).toISOString() }),
  };
}
