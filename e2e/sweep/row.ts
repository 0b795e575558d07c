import type { Locator, Page } from "@playwright/test";
import type { Server } from "../harness/index.ts";

export interface Scene {
  page: Page;
  server: Server;
  /** Gives another person's browser. */
  newBrowser: () => Promise<Page>;
}

/** One action of a page. */
export interface Row {
  /** Signs Ada up, unless the page is for visitors, opens it, and gives the control that acts. */
  open(scene: Scene): Promise<Locator>;
  /** A field, and what is typed in it before anything goes wrong. */
  typed?: [selector: string, text: string];
  /** The action asks for a confirmation. */
  confirms?: true;
  /** The action opens another page. */
  leaves?: true;
  /** The action is an order on the match's socket, which keeps it through a cut. */
  bySocket?: true;
  /** The control is not offered without a connection or a session. */
  hidesControl?: true;
  /** The page has no session to end. */
  forVisitors?: true;
  /** What says that the connection is lost, if not the shared banner. */
  lostNotice?: string;
}

export function button(within: Page | Locator, name: string): Locator {
  return within.getByRole("button", { name, exact: true }).first();
}
