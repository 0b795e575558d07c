// The team being founded, until the server has it.

import { language } from "../../ui/i18n.ts";
import { kits } from "../shared/art.ts";
import { searchable } from "../shared/format.ts";
import { at, type Level } from "../shared/model.ts";
import type { Founding, Lobby } from "./lobby.ts";

export const mostTitles = 3;

export class NewTeam {
  readonly founding: Founding;
  level: Level;
  /** Once the founder has typed a code, the sponsors no longer change it. */
  codeTyped: boolean;

  /** `arrival` is the founder's rank in the lobby, so that each starts with another jersey. */
  constructor(lobby: Lobby, arrival: number) {
    const roomy = lobby.divisions.find((offer) => offer.room > 0) ?? at(lobby.divisions, 0);
    this.level = lobby.settings.level;
    this.codeTyped = lobby.founding !== undefined;
    this.founding = structuredClone(lobby.founding) ?? {
      division: roomy.division,
      focus: "balanced",
      titles: [],
      template: "",
      code: "",
      colours: [...at(kits, arrival % kits.length)],
      country:
        new Intl.Locale(navigator.language).maximize().region?.match(/^[A-Z]{2}$/)?.[0] ??
        (language === "fr" ? "FR" : "GB"),
    };
  }

  get name(): string {
    return this.nameBy(this.founding.template);
  }

  nameBy(template: string): string {
    const { titles } = this.founding;
    return template.replace(/\{(\d)\}/g, (mark, number) => titles[number - 1] ?? mark);
  }

  /** Offers names for the present number of titles. */
  get templates(): string[] {
    return templatesFor(this.founding.titles);
  }

  /** Gives what changes when a sponsor is ticked or unticked. */
  withTitleToggled(brand: string, lobby: Lobby): Partial<Founding> {
    const { titles: before, template, code } = this.founding;
    const titles = before.includes(brand) ? before.filter((title) => title !== brand) : [...before, brand];
    const style = Math.max(this.templates.indexOf(template), 0);
    return { titles, template: at(templatesFor(titles), style), code: this.codeTyped ? code : freeCode(titles, lobby) };
  }
}

function templatesFor(titles: string[]): string[] {
  const marks = titles.map((_, index) => `{${index + 1}}`);
  return [marks.join("–"), `Team ${marks.join(" ")}`, `${marks.join("–")} Cycling`, `${marks.join(" ")} Racing`];
}

function freeCode(titles: string[], lobby: Lobby): string {
  const letters = searchable(titles.join(""))
    .replace(/[^a-z]/g, "")
    .toUpperCase();
  const candidates = [...letters.slice(2)].map((last) => letters.slice(0, 2) + last);
  return candidates.find((code) => lobby.teams.every((team) => team.code !== code)) ?? "";
}
