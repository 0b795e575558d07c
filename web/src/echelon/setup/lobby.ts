import { api, type Method, me } from "../../ui/api.ts";
import { type Division, draftPath, type Focus, type Level, type Settings, type Team } from "../shared/model.ts";

export interface Founding {
  division: Division;
  focus: Focus;
  titles: string[];
  template: string;
  code: string;
  colours: [string, string];
  country: string;
}

export interface Member {
  account: string;
  name: string;
  team: string;
}

export interface Offer extends Record<Level, number> {
  division: Division;
  rounds: number;
  minRounds: number;
  maxRounds: number;
  room: number;
}

export interface Lobby {
  id: string;
  stage: string;
  revision: number;
  live: boolean;
  pack: string;
  riders: number;
  settings: Settings;
  members: Member[];
  founding?: Founding;
  brands: string[];
  divisions: Offer[];
  teams: Team[];
  groups: number[][];
  problem?: string;
}

const pollMs = 1500;

/** The lobby as the server last described it. */
export class LobbyState {
  lobby: Lobby;
  onChange: () => void = () => {};
  private queue: Promise<unknown> = Promise.resolve();

  constructor(lobby: Lobby) {
    this.lobby = lobby;
  }

  get member(): Member | undefined {
    return this.lobby.members.find((member) => member.account === me()?.id);
  }

  get isHost(): boolean {
    return this.member !== undefined && this.member === this.lobby.members[0];
  }

  teamOf(member: Member | undefined): Team | undefined {
    return this.lobby.teams.find((team) => team.id === member?.team);
  }

  /** Changes go one at a time, and each body is made when its turn comes, so none undoes the one before. */
  change(method: Method, path: string, body?: () => unknown): Promise<void> {
    const done = this.queue.then(async () => {
      const reply = await api<Lobby | undefined>(method, draftPath(this.lobby.id, path), body?.());
      this.accept(reply ?? (await api<Lobby>("GET", draftPath(this.lobby.id))));
    });
    this.queue = done.catch(() => {});
    return done;
  }

  configure(change: (settings: Settings) => Partial<Settings>): Promise<void> {
    return this.change("PUT", "/settings", () => ({ ...this.lobby.settings, ...change(this.lobby.settings) }));
  }

  /** Follows what the others do. A failed poll is simply made again, unless the lobby is gone. */
  async follow(): Promise<void> {
    try {
      const { revision } = await api<{ revision: number }>("GET", draftPath(this.lobby.id, "/stage"));
      if (revision > this.lobby.revision) this.accept(await api<Lobby>("GET", draftPath(this.lobby.id)));
    } catch (error) {
      if ((error as { code?: string }).code === "draftNotFound") location.assign("/echelon");
    }
    if (this.lobby.stage === "lobby") setTimeout(() => this.follow(), pollMs);
  }

  private accept(lobby: Lobby): void {
    if (lobby.revision < this.lobby.revision) return;
    this.lobby = lobby;
    if (lobby.stage === "lobby") this.onChange();
    else location.replace(`/echelon/${lobby.id}`);
  }
}
