import { recallJSON, remember } from "../../ui/storage.ts";
import { isArmed, works } from "../catalogue.ts";
import type { Game } from "../game.ts";
import { KINDS } from "../kinds.ts";
import type { Piece } from "../piece.ts";
import { BUILDING_KINDS, type Handle, type PieceKind, RESEARCH_KINDS, UNIT_KINDS } from "../view.ts";

/** Pieces that share a command card: all units, or buildings of one kind. */
export interface Subgroup {
  name: "units" | PieceKind;
  pieces: Piece[];
}

const MAKERS: PieceKind[] = [...UNIT_KINDS, ...RESEARCH_KINDS].map((kind) => KINDS[kind].maker);

/** The buildings that make nothing come last, since they have a card only while they are sites. */
const SUBGROUP_ORDER = [
  ...new Set(["units", ...MAKERS, ...BUILDING_KINDS.filter(isArmed), ...BUILDING_KINDS] as const),
];

/** The pieces that orders go to, and the numbered groups that recall them. */
export class Selection {
  readonly handles = new Set<Handle>();
  private groups: Record<number, Handle[]> = {};
  private chosenSubgroup: Subgroup["name"] | undefined;
  private readonly storageKey: string;

  constructor(private readonly game: Game) {
    this.storageKey = `moat.groups.${game.link.target.id}`;
    if (game.link.role === "player") this.groups = recallJSON(this.storageKey, "sessionStorage") ?? {};
  }

  get pieces(): Piece[] {
    return this.alive(this.handles);
  }

  /** The selected pieces that obey the viewer. */
  get commanded(): Piece[] {
    return this.game.playing ? this.pieces.filter((piece) => this.game.link.commands(piece.side)) : [];
  }

  /** The parts of the selection that have commands of their own. */
  get subgroups(): Subgroup[] {
    const { commanded } = this;
    const units = commanded.filter((piece) => piece.isUnit);
    const buildings = commanded.filter(({ isUnit, kind, state }) => !isUnit && (MAKERS.includes(kind) || state.site));
    return SUBGROUP_ORDER.map((name) => ({
      name,
      pieces: name === "units" ? units : buildings.filter(({ kind }) => kind === name),
    })).filter(({ pieces }) => pieces.length > 0);
  }

  /** The subgroup whose commands are on the card. Unless one was chosen, it is the first that is ready for use. */
  get subgroup(): Subgroup | undefined {
    const { subgroups } = this;
    return (
      subgroups.find(({ name }) => name === this.chosenSubgroup) ??
      subgroups.find(({ pieces }) => pieces.some(({ state }) => !state.site)) ??
      subgroups[0]
    );
  }

  chooseSubgroup(name: Subgroup["name"]): void {
    this.chosenSubgroup = name;
    this.game.speaker.play("click");
    this.game.use(undefined);
  }

  nextSubgroup(): void {
    const { subgroups, subgroup } = this;
    const next = subgroups[(subgroups.findIndex(({ name }) => name === subgroup?.name) + 1) % subgroups.length];
    if (next) this.chooseSubgroup(next.name);
  }

  get workers(): Piece[] {
    return this.commanded.filter(works);
  }

  ofKind(kind: PieceKind): Piece[] {
    return this.commanded.filter((piece) => piece.kind === kind);
  }

  set(pieces: readonly Piece[]): void {
    this.handles.clear();
    this.chosenSubgroup = undefined;
    for (const piece of pieces) this.handles.add(piece.id);
    const [first] = pieces;
    if (first) this.game.speaker.play(first.isUnit ? `select.${works(first) ? "worker" : "soldier"}` : "click");
    this.game.use(undefined);
  }

  /** Adds pieces. What obeys the viewer never shares a selection with what does not. */
  add(pieces: readonly Piece[]): void {
    const all = [...this.pieces, ...pieces];
    const own = all.filter((piece) => this.game.link.commands(piece.side));
    this.set(own.length > 0 ? own : all);
  }

  remove(pieces: readonly Piece[]): void {
    const removed = new Set(pieces);
    this.set(this.pieces.filter((piece) => !removed.has(piece)));
  }

  group(number: number): Piece[] {
    return this.alive(this.groups[number] ?? []);
  }

  assignGroup(number: number, pieces: readonly Piece[]): void {
    this.groups[number] = [...new Set(pieces.map((piece) => piece.id))];
    remember(this.storageKey, JSON.stringify(this.groups), "sessionStorage");
    this.game.speaker.play("click");
    this.game.emit("refresh");
  }

  /** Drops what has died or left sight. A tool has no use once nobody is left to obey it. */
  prune(): void {
    const before = this.handles.size;
    for (const handle of this.handles) if (!this.game.world.pieces.has(handle)) this.handles.delete(handle);
    if (before > 0 && this.handles.size === 0) this.game.tool = undefined;
  }

  forget(): void {
    this.handles.clear();
    this.groups = {};
  }

  private alive(handles: Iterable<Handle>): Piece[] {
    return [...handles].map((handle) => this.game.world.pieces.get(handle)).filter((piece) => piece !== undefined);
  }
}
