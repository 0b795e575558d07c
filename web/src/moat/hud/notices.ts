import { api } from "../../api/client.ts";
import type { ByeCode } from "../../match/protocol.ts";
import { type Child, h } from "../../ui/dom.ts";
import { has, t } from "../../ui/i18n.ts";
import { render } from "../../ui/render.ts";
import type { Link } from "../link.ts";
import { linkButton } from "./parts.ts";

/** A connection that is back sooner than this is not reported. */
const GRACE_MS = 400;
/** A notice stays at least this long, since a takeover can end before it is read. */
const READING_MS = 1500;

/** Says why the match cannot be played: briefly in a banner, or for good over the whole page. */
export class Notices {
  private readonly warnings = new Map<string, string>();

  constructor(
    private readonly overlay: HTMLElement,
    private readonly banner: HTMLElement,
  ) {}

  follow(link: Link): void {
    link.on("state", () => {
      const show = () =>
        this.warn("connection", link.connection.state === "reconnecting" ? t("moat.notice.reconnecting") : undefined);
      if (link.connection.state === "reconnecting") setTimeout(show, GRACE_MS);
      else show();
    });
    let noticedAt = 0;
    let clearing: ReturnType<typeof setTimeout> | undefined;
    link.on("notice", (code) => {
      if (code === "displaced") return;
      clearTimeout(clearing);
      if (has(`moat.notice.${code}`)) {
        noticedAt = performance.now();
        this.warn("server", t(`moat.notice.${code}`));
      } else clearing = setTimeout(() => this.warn("server", undefined), noticedAt + READING_MS - performance.now());
    });
    link.on("bye", (code, cause) => void this.explain(link, code, cause));
  }

  private async explain({ target }: Link, code: ByeCode, cause: string | undefined): Promise<void> {
    const key = [`moat.bye.${cause}`, `moat.bye.${code}`].find(has);
    const text = key ? t(key) : t("moat.bye.other", { code });
    const retry = h(
      "button",
      { class: "primary", onclick: () => location.reload() },
      t(code === "replaced" ? "moat.playHere" : "moat.retry"),
    );
    const final = ["notFound", "deleted", "setAside", "badReplay"].includes(code);
    this.cover(text, [!final && retry, code === "forbidden" && linkButton("/replays", t("moat.otherMatches"))]);
    if (code !== "setAside") return;
    const saved = await api("GET /api/replays/{id}", { id: target.id }).catch(() => undefined);
    if (saved)
      this.cover(text, linkButton(`/matches/${target.id}/replay`, t("moat.savedPart"), { class: "button primary" }));
  }

  /** Shows a passing warning, or with no text, takes it away. */
  warn(cause: string, text: string | undefined): void {
    if (text) this.warnings.set(cause, text);
    else this.warnings.delete(cause);
    render(
      this.banner,
      [...this.warnings.values()].map((warning) => h("p", { class: "panel" }, h("i", { class: "spinner" }), warning)),
    );
  }

  uncover(): void {
    this.overlay.hidden = true;
  }

  cover(text: string, action: Child = null): void {
    this.warnings.clear();
    this.warn("", undefined);
    for (const dialog of document.querySelectorAll("dialog")) dialog.close();
    render(
      this.overlay,
      h("p", { role: "alert" }, text),
      h("div", { class: "actions" }, action, linkButton("/", t("common.home"))),
    );
    this.overlay.hidden = false;
  }
}
