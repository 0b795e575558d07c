import { ApiError, inOrder } from "./client.ts";

/** Sends a page's changes one at a time, so that none overtakes another. */
export class Changes {
  private readonly enqueue = inOrder();
  private failures = 0;

  send<T>(call: () => Promise<T>): Promise<T> {
    return this.enqueue(() =>
      call().catch((error) => {
        this.failures++;
        throw error;
      }),
    );
  }

  /** For an action on what the screen shows, which is refused if a change that is still on its way fails. */
  sendUnlessOneFails<T>(call: () => Promise<T>): Promise<T> {
    const { failures } = this;
    return this.send(async () => {
      if (this.failures > failures) throw new ApiError(0, { code: "changeFailed" });
      return call();
    });
  }
}
