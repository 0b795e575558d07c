import { type Child, h } from "../../ui/dom.ts";
import { t } from "../../ui/i18n.ts";

export const JERSEYS = ["general", "sprint", "climb", "youth"] as const;

/** The jersey of a classification's leader, if `kind` names one. */
export function leaderJersey(kind: string | undefined): Child {
  if (!kind) return null;
  const name = t(`race.jersey.${kind}`);
  return h("span", { class: `leader-jersey jersey-${kind}`, role: "img", "aria-label": name, title: name });
}
