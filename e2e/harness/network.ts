import { once } from "node:events";
import { type AddressInfo, connect, createServer, type Socket } from "node:net";
import type { Page } from "@playwright/test";
import { HOST } from "./chromium.ts";
import type { Server } from "./server.ts";

type Direction = "toServer" | "toBrowser";

/** Carries browsers' bytes to a server, until a test cuts it or has it lose them. */
export class Network {
  readonly #sockets = new Set<Socket>();
  readonly #listener = createServer((browser) => this.#carry(browser));
  readonly #serverPort: number;
  #fault?: "cut" | Direction;

  constructor(server: Server) {
    this.#serverPort = Number(new URL(server.url).port);
  }

  get url(): string {
    return `http://${HOST}:${(this.#listener.address() as AddressInfo).port}`;
  }

  async start(): Promise<this> {
    await once(this.#listener.listen(0, "127.0.0.1"), "listening");
    return this;
  }

  /** Closes every connection, and each new one at once. */
  cut(): void {
    this.#fault = "cut";
    for (const socket of this.#sockets) socket.destroy();
  }

  /** Loses all that goes one way, and tells neither end. */
  lose(direction: Direction): void {
    this.#fault = direction;
  }

  /** A connection that has lost bytes is of no more use, so all start again. */
  restore(): void {
    this.cut();
    this.#fault = undefined;
  }

  stop(): void {
    this.cut();
    this.#listener.close();
  }

  /** Calls the API as a page's player, whatever the state of the network. */
  async callDirectly(page: Page, method: string, path: string, body?: unknown) {
    const cookies = (await page.context().cookies()).map(({ name, value }) => `${name}=${value}`);
    const headers = { Cookie: cookies.join("; "), "Content-Type": "application/json" };
    const reply = await fetch(`http://127.0.0.1:${this.#serverPort}${path}`, {
      method,
      headers,
      body: JSON.stringify(body),
    });
    const text = await reply.text();
    if (!reply.ok) throw new Error(`${method} ${path}: ${reply.status} ${text}`);
    return text && JSON.parse(text);
  }

  #carry(browser: Socket): void {
    if (this.#fault === "cut") {
      browser.destroy();
      return;
    }
    const server = connect(this.#serverPort, "127.0.0.1");
    this.#pass(browser, server, "toServer");
    this.#pass(server, browser, "toBrowser");
  }

  #pass(from: Socket, to: Socket, direction: Direction): void {
    this.#sockets.add(from.setNoDelay());
    from.on("data", (bytes) => this.#fault === direction || to.write(bytes));
    from.on("error", () => {}); // it then closes
    from.on("close", () => {
      this.#sockets.delete(from);
      if (this.#fault !== direction) to.end();
    });
  }
}
