type Listener<Arguments extends unknown[]> = (...values: Arguments) => void;

/** Calls the listeners of named events, in the order that they were added. */
export class Emitter<Events extends { [Name in keyof Events]: unknown[] }> {
  private readonly listeners: { [Name in keyof Events]?: Listener<Events[Name]>[] } = {};

  /** Gives the function that takes the listener off again. */
  on<Name extends keyof Events>(name: Name, listener: Listener<Events[Name]>): () => void {
    this.listeners[name] = [...(this.listeners[name] ?? []), listener];
    return () => {
      this.listeners[name] = this.listeners[name]?.filter((other) => other !== listener) ?? [];
    };
  }

  emit<Name extends keyof Events>(name: Name, ...values: Events[Name]): void {
    for (const listener of this.listeners[name] ?? []) listener(...values);
  }
}
