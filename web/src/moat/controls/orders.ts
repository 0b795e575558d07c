import { has, t } from "../../ui/i18n.ts";
import { describeShortfall } from "../catalogue.ts";
import type { Game } from "../game.ts";
import type { Piece } from "../piece.ts";
import type { Point } from "../render/camera.ts";
import type { Tone } from "../render/overlay.ts";
import type { Cue } from "../sound/cues.ts";
import type { Order, Verb } from "../view.ts";
import { centreOf } from "./aim.ts";

const TONES: Partial<Record<Verb, Tone>> = {
  move: "move",
  rally: "move",
  attack: "attack",
  attack_move: "attack",
  bombard: "attack",
  pour: "water",
};

const CUES: Partial<Record<Verb, Cue>> = {
  attack: "charge",
  attack_move: "charge",
  bombard: "charge",
  build: "place",
  train: "click",
  research: "click",
  cancel: "click",
};

export function toneOf(verb: Verb): Tone {
  return TONES[verb] ?? "work";
}

export function describeRefusal(code: string): string {
  return has(`moat.refusal.${code}`) ? t(`moat.refusal.${code}`) : t("moat.refusal.other", { code });
}

/** Sends orders, answers each at once with a mark and a sound, and puts refusals into words. */
export class Orders {
  /** An order refused for its price. The stock that explains it is in the next view. */
  private unaffordable: Order | undefined;

  constructor(private readonly game: Game) {
    game.link.on("refused", (code, order) => {
      if (code === "cannotAfford" && order?.kind) this.unaffordable = order;
      else this.explain(code, order);
    });
    game.on("view", () => {
      if (this.unaffordable) this.explain("cannotAfford", this.unaffordable);
      this.unaffordable = undefined;
    });
  }

  /** `at` is where the player clicked. The result is false if nothing was sent. */
  give(order: Order, pieces: readonly Piece[], at?: Point): boolean {
    const { link, marks, speaker } = this.game;
    if (pieces.length === 0) return false;
    if (link.table?.status !== "running") {
      this.game.refuse(describeRefusal("paused"));
      return false;
    }
    for (const side of new Set(pieces.map((piece) => piece.side))) {
      const units = pieces.filter((piece) => piece.side === side).map((piece) => piece.id);
      link.connection.order({ ...order, units }, side);
    }
    if (at) marks.mark(at, toneOf(order.do), order.target);
    speaker.play(CUES[order.do] ?? "order");
    this.game.emit("ordered", order);
    return true;
  }

  private explain(code: string, order: Order | undefined): void {
    const { world, marks, focusSide } = this.game;
    const lack = code === "cannotAfford" && order?.kind ? describeShortfall(world, focusSide, order.kind) : undefined;
    const place = order?.to ?? order?.cells?.[0];
    if (place) marks.mark(centreOf(place), "refused");
    this.game.refuse(lack ?? describeRefusal(code));
  }
}
