// The team being founded: what the server has of it, under the changes that it does not have yet.

import { me } from "../../api/client.ts";
import { language, t } from "../../ui/i18n.ts";
import { recallJSON, remember } from "../../ui/storage.ts";
import { kits } from "../shared/art.ts";
import { searchable } from "../shared/format.ts";
import { at, type Level } from "../shared/model.ts";
import type { Founding, LobbyState } from "./lobby.ts";
import { hasStrayBrace, longestTemplate, nameOf, withAllSponsors, withoutSponsor } from "./team_name.ts";

export const mostTitles = 3;

/** The template is as typed, so it may lack sponsors. */
export type Edits = Partial<Founding> & { level?: Level };

export class NewTeam {
  /** Kept in the browser too, so that they outlast a reload. */
  private edits: Edits;

  constructor(private readonly state: LobbyState) {
    this.edits = recallJSON<Edits>(this.key) ?? {};
  }

  private get key(): string {
    return `echelon.founding.${this.state.lobby.id}.${me()?.id}`;
  }

  /** What the steps show. */
  get typed(): Founding {
    const { lobby, member } = this.state;
    const { level: _, ...edits } = this.edits;
    const roomy = lobby.divisions.find((offer) => offer.room > 0) ?? at(lobby.divisions, 0);
    const titles = edits.titles ?? [];
    return {
      division: roomy.division,
      focus: "balanced",
      titles,
      template: "{1}",
      code: this.freeCode(titles),
      // Each person of a lobby starts with another jersey.
      colours: [...at(kits, (member ? lobby.members.indexOf(member) : 0) % kits.length)],
      country: ownCountry(),
      ...lobby.founding,
      ...edits,
    };
  }

  /** What the server is sent. */
  get founding(): Founding {
    const { typed } = this;
    return { ...typed, template: withAllSponsors(typed.template, typed.titles.length) };
  }

  get level(): Level {
    return this.edits.level ?? this.state.lobby.settings.level;
  }

  get name(): string {
    const { template, titles } = this.founding;
    return titles.length > 0 ? nameOf(template, titles) : "";
  }

  /** Says whether a founded team has changes that the server lacks. */
  get isUnsaved(): boolean {
    const { founding, settings } = this.state.lobby;
    if (!founding) return false;
    return (
      JSON.stringify({ ...founding, ...this.founding }) !== JSON.stringify(founding) || this.level !== settings.level
    );
  }

  get titlesProblem(): string | undefined {
    const taken = this.typed.titles.find((title) => !this.state.lobby.brands.includes(title));
    return taken && t("echelon.setup.titles.taken", { name: taken });
  }

  get nameProblem(): string | undefined {
    const { template, titles } = this.founding;
    const excess = [...template].length - longestTemplate;
    if (hasStrayBrace(template, titles.length)) return t("echelon.setup.name.braces");
    return excess > 0 ? t("echelon.setup.name.long", { count: excess }) : undefined;
  }

  get codeProblem(): string | undefined {
    const { code } = this.typed;
    if (!/^[A-Z]{2,4}$/.test(code)) return t("error.teamCodeInvalid");
    const holder = this.holderOf(code);
    return holder && t("echelon.setup.code.taken", { name: holder });
  }

  edit(change: Edits): void {
    // A default may follow the lobby, and must not move once its step has been filled in.
    const { division, colours } = this.typed;
    this.keep({ ...(this.state.lobby.founding ? {} : { division, colours }), ...this.edits, ...change });
  }

  /** Gives what changes when a sponsor is ticked or unticked. The words around the sponsors stay. */
  withTitleToggled(brand: string): Edits {
    const { titles: before, template } = this.typed;
    const index = before.indexOf(brand);
    if (index < 0) {
      const titles = [...before, brand];
      return { titles, template: template.includes("{1}") ? withAllSponsors(template, titles.length) : template };
    }
    // The last sponsor's place is kept for the next.
    const titles = before.filter((title) => title !== brand);
    return { titles, template: titles.length > 0 ? withoutSponsor(template, index) : template };
  }

  /** Founds the team as it now is, or changes the founded one. Edits made meanwhile are kept. */
  async save(): Promise<void> {
    const { state, edits, founding, level } = this;
    await state.found(founding);
    if (!state.lobby.live && level !== state.lobby.settings.level)
      await state.change(state.configure(() => ({ level })));
    if (this.edits === edits) this.keep({});
  }

  private keep(edits: Edits): void {
    this.edits = edits;
    remember(this.key, JSON.stringify(edits));
  }

  /** Gives the name of the other team that has this code. */
  private holderOf(code: string): string | undefined {
    const { lobby, member } = this.state;
    const isOwn = (id: string) => lobby.founding && id === member?.team;
    return lobby.teams.find((team) => team.code === code && !isOwn(team.id))?.name;
  }

  private freeCode(titles: string[]): string {
    const letters = searchable(titles.join(""))
      .replace(/[^a-z]/g, "")
      .toUpperCase();
    const candidates = [...letters.slice(2)].map((last) => letters.slice(0, 2) + last);
    return candidates.find((code) => !this.holderOf(code)) ?? "";
  }
}

function ownCountry(): string {
  const { region = "" } = new Intl.Locale(navigator.language).maximize();
  if (/^[A-Z]{2}$/.test(region)) return region;
  return language === "fr" ? "FR" : "GB";
}
