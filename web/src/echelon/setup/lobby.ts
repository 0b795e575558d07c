import { ApiError, api, inOrder, me } from "../../api/client.ts";
import type { Schemas } from "../../api/routes.ts";
import { attempt } from "../../ui/feedback.ts";
import type { Settings, Team } from "../shared/model.ts";

export type Founding = Schemas["draft.Founding"];
export type Member = Schemas["echelon.Member"];
export type Offer = Schemas["echelon.Division"];
export type Lobby = Schemas["echelon.Lobby"];

const pollMs = 1500;

/** The lobby as the server last described it. */
export class LobbyState {
  private readonly enqueue = inOrder();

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
    return this.enqueue(async () => this.accept((await call(this.lobby.id)) ?? (await this.fetch())));
  }

  /** Makes a change and shows why if it fails. The redraw then undoes the choice on screen. */
  async tryChange(call: (id: string) => Promise<Lobby | undefined>): Promise<void> {
    await attempt(() => this.change(call));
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

  /** Follows what the others do. A failed poll is simply made again, unless the lobby is gone. */
  async follow(): Promise<void> {
    try {
      const { revision } = await api("GET /api/echelon/drafts/{id}/stage", { id: this.lobby.id });
      if (revision > this.lobby.revision) this.accept(await this.fetch());
    } catch (error) {
      if (error instanceof ApiError && error.code === "draftNotFound") location.assign("/echelon");
    }
    if (this.lobby.stage === "lobby") setTimeout(() => this.follow(), pollMs);
  }

  private fetch(): Promise<Lobby> {
    return api("GET /api/echelon/drafts/{id}", { id: this.lobby.id });
  }

  private accept(lobby: Lobby): void {
    if (lobby.revision < this.lobby.revision) return;
    this.lobby = lobby;
    if (lobby.stage === "lobby") this.redraw();
    else location.replace(`/echelon/${lobby.id}`);
  }
}
