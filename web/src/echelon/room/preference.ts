/** A switch that this browser remembers, where it is allowed to. */
export class Preference {
  private readonly key: string;
  private value: boolean;

  constructor(name: string, usual: boolean) {
    this.key = `echelon.${name}`;
    this.value = usual;
    try {
      this.value = (localStorage.getItem(this.key) ?? `${usual}`) === "true";
    } catch {
      // Storage is blocked.
    }
  }

  get on(): boolean {
    return this.value;
  }

  set on(value: boolean) {
    this.value = value;
    try {
      localStorage.setItem(this.key, `${value}`);
    } catch {
      // The choice lasts as long as the page.
    }
  }
}

export const sound = new Preference("sound", true);
export const skipAhead = new Preference("skipAhead", false);
