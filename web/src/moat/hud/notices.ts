import { api } from "../../api/client.ts";
import { checkServer, onStatus } from "../../api/status.ts";
import { me } from "../../api/user.ts";
import { closedAccount, explainLostSeat } from "../../match/lost_seat.ts";
import type { ByeCode } from "../../match/protocol.ts";
import { type Child, h } from "../../ui/dom.ts";
import { has, t } from "../../ui/i18n.ts";
import { render } from "../../ui/render.ts";
import { hideConnectionBanner, openSignIn } from "../../ui/status_banner.ts";
import type { Link } from "../link.ts";
import { rememberSeat } from "../seat_memory.ts";
import { linkButton } from "./parts.ts";

/** A connection that is back sooner than this is not reported. */
const GRACE_MS = 400;
/** A notice stays at least this long, since a takeover can end before it is read. */
const READING_MS = 1500;

/** Orders are taken offline only if the match was running, so that a cut is no way to give them during a pause. */
function describeConnection({ connection, seat, table }: Link): string | undefined {
  if (connection.state !== "reconnecting") return undefined;
  return t(seat?.playing && table?.status === "running" ? "moat.notice.reconnecting" : "moat.notice.offline");
}

/** Says why the match cannot be played: briefly in a banner, or for good over the whole page. */
export class Notices {
  private readonly warnings = new Map<string, string>();

  constructor(
    private readonly overlay: HTMLElement,
    private readonly banner: HTMLElement,
  ) {}

  follow(link: Link): void {
    hideConnectionBanner();
    link.on("state", () => {
      const show = () => this.warn("connection", describeConnection(link));
      if (link.connection.state !== "reconnecting") return show();
      setTimeout(show, GRACE_MS);
      void checkServer();
    });
    // A private server refuses the socket of a stranger, with no word that a page can read.
    const noticeClosedAccount = () => {
      const cause = closedAccount();
      if (!cause || link.role !== "player" || link.connection.state !== "reconnecting") return;
      link.connection.close();
      void this.explain(link, "signedOut", cause);
    };
    onStatus(noticeClosedAccount);
    link.on("state", noticeClosedAccount);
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
    const lostSeat = explainLostSeat(code, cause);
    if (lostSeat) {
      const watch = () => {
        rememberSeat(target.id, undefined);
        location.reload();
      };
      return this.cover(lostSeat.text, [
        lostSeat.action,
        h("button", { class: "lost-seat", onclick: watch }, t("moat.watchInstead")),
      ]);
    }
    const key = [`moat.bye.${cause}`, `moat.bye.${code}`].find(has);
    const text = key ? t(key) : t("moat.bye.other", { code });
    const retry = h(
      "button",
      { class: "primary", onclick: () => location.reload() },
      t(code === "replaced" ? "moat.playHere" : "moat.retry"),
    );
    const final = ["notFound", "deleted", "setAside", "badReplay"].includes(code);
    const signIn = !me() && h("button", { onclick: openSignIn }, t("moat.signInToPlay"));
    this.cover(text, [
      !final && retry,
      code === "forbidden" && [signIn, linkButton("/replays", t("moat.otherMatches"))],
    ]);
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
