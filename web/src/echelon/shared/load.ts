import { ApiError } from "../../api/client.ts";
import { isCurrent, onCatchUp } from "../../api/status.ts";
import { find, h, type Markup } from "../../ui/dom.ts";
import { t } from "../../ui/i18n.ts";
import { render } from "../../ui/render.ts";

/** Reads what a page cannot do without. If the connection or the session is lost, it waits for it and asks again. */
export async function readOnceBack<T>(read: () => Promise<T>): Promise<T> {
  for (;;) {
    try {
      return await read();
    } catch (error) {
      if (!(error instanceof ApiError) || isCurrent()) throw error;
      await new Promise<void>(onCatchUp);
    }
  }
}

/** Draws a page from what it reads, or says why the server refused. */
export async function openPage<T>(read: () => Promise<T>, draw: (data: T) => void): Promise<void> {
  try {
    draw(await readOnceBack(read));
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    render(find("#main"), noticeWithExit(error.message));
  }
}

export function noticeWithExit(text: string): Markup {
  return h(
    "section",
    { class: "card stack" },
    h("p", { role: "alert" }, text),
    h("p", null, h("a", { class: "button", href: "/echelon" }, t("echelon.back"))),
  );
}
