import { recallJSON, remember } from "../../ui/storage.ts";

/** Stands for all the others, in place of an account. */
export const EVERYBODY = "*";

/** Whose texts, phrases and pings the player hides in one match. Nobody else is told. */
export class Mute {
  private readonly key: string;
  private readonly accounts: Set<string>;

  constructor(match: string) {
    this.key = `moat.muted.${match}`;
    this.accounts = new Set(recallJSON<string[]>(this.key, "sessionStorage"));
  }

  has(account: string): boolean {
    return this.accounts.has(account);
  }

  hides(account = EVERYBODY): boolean {
    return this.has(EVERYBODY) || this.has(account);
  }

  set(account: string, muted: boolean): void {
    if (muted) this.accounts.add(account);
    else this.accounts.delete(account);
    remember(this.key, JSON.stringify([...this.accounts]), "sessionStorage");
  }
}
