// Parts of a page that are fetched when a view first asks for them, and again once the career has changed.

import { ApiError } from "../../api/client.ts";
import { isCurrent } from "../../api/status.ts";
import { toast } from "../../ui/feedback.ts";

interface Part {
  revision: number;
  value?: unknown;
  hasFailed?: boolean;
  reading?: Promise<void>;
}

export class Fetched {
  readonly #parts = new Map<string, Part>();

  constructor(
    private readonly revision: () => number,
    private readonly arrived: () => void,
  ) {}

  /** Gives the value at hand, which may be an earlier revision's while the next is on its way. */
  get<T>(key: string, isFinal: boolean, read: () => Promise<T>): T | undefined {
    const revision = isFinal ? 0 : this.revision();
    const known = this.#parts.get(key);
    if (known && known.revision >= revision) return known.value as T;
    const part: Part = { revision, value: known?.value };
    this.#parts.set(key, part);
    part.reading = read().then(
      (value) => {
        part.value = value;
        this.arrived();
      },
      (error) => {
        part.hasFailed = true;
        if (!(error instanceof ApiError)) throw error;
        if (isCurrent()) toast(error.message, "bad");
      },
    );
    return part.value as T;
  }

  keep(key: string, revision: number, value: unknown): void {
    this.#parts.set(key, { revision, value });
  }

  /** Waits for the parts that are on their way. */
  settled(): Promise<unknown> {
    return Promise.allSettled([...this.#parts.values()].map(({ reading }) => reading));
  }

  /** Lets the parts that did not come be asked for again. */
  retry(): void {
    for (const part of this.#parts.values()) if (part.hasFailed) part.revision = -1;
  }
}
