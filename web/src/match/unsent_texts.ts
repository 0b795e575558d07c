import { recallJSON, remember } from "../ui/storage.ts";
import type { Text } from "./protocol.ts";

const MOST_TEXTS = 20;

/**
 * The texts that the server has not sent back yet. They outlast a lost connection and a reload. Only the first is ever on
 * its way, so they keep their order, and its id makes a repeat count once.
 */
export class UnsentTexts {
  all: Text[];
  private readonly key: string;

  constructor(
    match: string,
    private readonly send: (text: Text) => void,
  ) {
    this.key = `rejeu.unsent.${match}`;
    this.all = recallJSON<Text[]>(this.key, "sessionStorage") ?? [];
  }

  /** The result is false if too many are waiting. */
  add(to: Text["to"], text: string): boolean {
    if (this.all.length >= MOST_TEXTS) return false;
    this.keep([...this.all, { id: crypto.getRandomValues(new Uint32Array(2)).join("-"), to, text }]);
    if (this.all.length === 1) this.sendFirst();
    return true;
  }

  sendFirst(): void {
    if (this.all[0]) this.send(this.all[0]);
  }

  /** Drops a text that was stored or refused, and gives it if it was waiting. */
  settle(id: string): Text | undefined {
    const [first, ...rest] = this.all;
    if (first?.id !== id) return undefined;
    this.keep(rest);
    this.sendFirst();
    return first;
  }

  private keep(texts: Text[]): void {
    this.all = texts;
    remember(this.key, JSON.stringify(texts), "sessionStorage");
  }
}
