import { Changes } from "../../api/changes.ts";
import { ApiError, api, me, poll } from "../../api/client.ts";
import type { Schemas } from "../../api/routes.ts";
import { attempt } from "../../ui/feedback.ts";
import { haveNames, type Settings, type Team } from "../shared/model.ts";

export type Founding = Schemas["draft.Founding"];
export type Member = Schemas["echelon.Member"];
export type Offer = Schemas["echelon.Division"];
export type Lobby = Schemas["echelon.Lobby"];

const pollMs = 1500;

/** The lobby as the server last described it. */
export class LobbyState {
  /** Set once the lobby has been deleted. */
  isGone = false;

  private readonly changes = new Changes();

  constructor(
    public lobby: Lobby,
    private readonly redraw: () => void,
  ) {}

  get member(): Member | undefined {
    return this.lobby.members.find((member) => member.account === me()?.id);
  }

  get isHost(): boolean {
    return this.member !== undefined && this.member === this.lobby.members[0];
  }

  teamOf(member: Member | undefined): Team | undefined {
    return this.lobby.teams.find((team) => team.id === member?.team);
  }

  /** Changes go one at a time, and each call is made when its turn comes, so none undoes the one before. */
  change(call: (id: string) => Promise<Lobby | undefined>): Promise<void> {
    return this.changes.send(async () => this.accept((await call(this.lobby.id)) ?? (await this.fetch())));
  }

  /** Makes a change and shows why if it fails. The redraw then undoes the choice on screen. */
  async tryChange(call: (id: string) => Promise<Lobby | undefined>): Promise<void> {
    await attempt(() => this.change(call));
    this.redraw();
  }

  found(founding: Founding): Promise<void> {
    return this.change((id) => api("PUT /api/echelon/drafts/{id}/founding", { id, body: founding }));
  }

  /** Starts the draft that is on screen: not if a change made just before fails, nor if the lobby has changed unseen. */
  async launch(): Promise<void> {
    const call = async () => {
      const { id, revision } = this.lobby;
      this.accept((await api("POST /api/echelon/drafts/{id}/launch", { id, revision })) ?? (await this.fetch()));
    };
    await attempt(() => this.changes.sendUnlessOneFails(call));
    this.redraw();
  }

  /** Gives the call that changes some settings. */
  configure(change: (settings: Settings) => Partial<Settings>): (id: string) => Promise<Lobby> {
    return (id) =>
      api("PUT /api/echelon/drafts/{id}/settings", {
        id,
        body: { ...this.lobby.settings, ...change(this.lobby.settings) },
      });
  }

  /** Follows what the others do, and what the player does in another tab. */
  follow(): void {
    poll(pollMs, async () => {
      try {
        const { revision, names } = await api("GET /api/echelon/drafts/{id}/stage", { id: this.lobby.id });
        if (revision > this.lobby.revision || !haveNames(this.lobby.members, names)) this.accept(await this.fetch());
      } catch (error) {
        if (!(error instanceof ApiError) || error.code !== "draftNotFound") throw error;
        this.isGone = true;
        this.redraw();
      }
      return !this.isGone;
    });
  }

  private fetch(): Promise<Lobby> {
    return api("GET /api/echelon/drafts/{id}", { id: this.lobby.id });
  }

  private accept(lobby: Lobby): void {
    if (lobby.revision < this.lobby.revision) return;
    this.lobby = lobby;
    this.redraw();
  }
}
