import { recall, remember } from "../../ui/storage.ts";

/** A switch that this browser remembers. */
export class Preference {
  on: boolean;

  constructor(
    private readonly name: string,
    usual: boolean,
  ) {
    this.on = (recall(`echelon.${name}`) ?? `${usual}`) === "true";
  }

  set(on: boolean): void {
    this.on = on;
    remember(`echelon.${this.name}`, `${on}`);
  }
}

export const sound = new Preference("sound", true);
export const skipAhead = new Preference("skipAhead", false);
