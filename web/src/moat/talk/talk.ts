import { me } from "../../api/user.ts";
import type { Said } from "../../match/protocol.ts";
import type { Link } from "../link.ts";
import { Mute } from "./mute.ts";

const MOST_LINES = 200;

export interface Line extends Said {
  /** When it came, on the clock of `performance.now()`. */
  at: number;
}

/** What has been typed in a match, and whom the viewer hears. */
export class Talk {
  readonly mute: Mute;
  private lines: Line[] = [];
  /** Each connection is sent the whole history again. */
  private readonly known = new Set<string>();

  constructor(private readonly link: Link) {
    this.mute = new Mute(link.target.id);
  }

  /** Whether the viewer may type, and not only use set phrases. */
  get takesText(): boolean {
    return this.link.labels.talk === "text" && this.link.takesPart;
  }

  get shown(): Line[] {
    return this.lines.filter(({ account }) => this.hears(account));
  }

  /** The other people who can be heard, by account. */
  get speakers(): Map<string, string> {
    const everyone = [...this.lines, ...(this.link.table?.seats ?? [])];
    return new Map(everyone.flatMap(({ account, name }) => (account && account !== me()?.id ? [[account, name]] : [])));
  }

  hears(account: string | undefined): boolean {
    return account === me()?.id || !this.mute.hides(account);
  }

  /** The result is false for a line that had come before. */
  add(said: Said): boolean {
    const key = keyOf(said);
    if (this.known.has(key)) return false;
    this.known.add(key);
    this.lines = [...this.lines.slice(1 - MOST_LINES), { ...said, at: performance.now() }];
    return true;
  }
}

export function keyOf({ account, id }: Pick<Said, "account" | "id">): string {
  return `${account} ${id}`;
}
