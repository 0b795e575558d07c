import type { Game } from "../game.ts";
import type { Point } from "../render/camera.ts";
import { reducesMotion } from "../settings.ts";
import { Attention } from "./attention.ts";

/** Farther than this, the camera cuts: a glide would be a blur. */
const CUT_CELLS = 36;
/** The action may drift this far before the camera moves. With reduced motion it drifts farther, and the camera then cuts. */
const [SLACK_CELLS, STILL_SLACK_CELLS] = [2.5, 9];
const GLIDE_MS = 600;

/** Moves an onlooker's camera to the action, until they move it themselves. */
export class Follower {
  private attention: Attention | undefined;
  /** Where the last frame left the camera. */
  private last: (Point & { distance: number; at: number }) | undefined;

  constructor(private readonly game: Game) {
    game.on("view", (view) => {
      this.attention?.read(view);
      // A change of fog can move the camera too.
      if (view.opening) this.last = undefined;
    });
    game.on("frame", (now) => this.move(now));
  }

  get isOn(): boolean {
    return this.attention !== undefined;
  }

  toggle(): void {
    const { world } = this.game;
    this.attention = this.attention ? undefined : new Attention(world);
    this.attention?.read({ tick: world.tick });
    this.last = undefined;
    this.game.emit("refresh");
  }

  private move(now: number): void {
    const { camera } = this.game;
    const { last, attention } = this;
    if (!attention) return;
    const zoomed = last?.distance !== camera.distance;
    if (!zoomed && (last.x !== camera.x || last.y !== camera.y)) {
      this.toggle();
      return;
    }
    if (attention.target) this.approach(attention.target, now - (last?.at ?? now));
    this.last = { x: camera.x, y: camera.y, distance: camera.distance, at: now };
  }

  private approach(target: Point, elapsedMs: number): void {
    const { camera } = this.game;
    const [dx, dy] = [target.x - camera.x, target.y - camera.y];
    const cells = Math.hypot(dx, dy);
    if (cells > (reducesMotion() ? STILL_SLACK_CELLS : CUT_CELLS)) {
      this.game.lookAt(target);
    } else if (cells > SLACK_CELLS && !reducesMotion()) {
      const share = (1 - SLACK_CELLS / cells) * (1 - Math.exp(-elapsedMs / GLIDE_MS));
      camera.pan(dx * share, dy * share);
    }
  }
}
