import { TICKS_PER_SECOND } from "../view.ts";
import type { World } from "../world.ts";

/** A preview that is too slow to work out in each frame. It is kept while its key is the same, for a second at most. */
export class Memo<Value> {
  private kept: { key: string; value: Value } | undefined;

  constructor(private readonly world: World) {}

  get(parts: unknown[], work: () => Value): Value {
    const key = String([Math.floor(this.world.tick / TICKS_PER_SECOND), ...parts]);
    if (this.kept?.key !== key) this.kept = { key, value: work() };
    return this.kept.value;
  }
}
