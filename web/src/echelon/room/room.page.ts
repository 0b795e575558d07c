import { ApiError, api } from "../../api/client.ts";
import { onStatus, sessionEnd } from "../../api/status.ts";
import { Connection } from "../../match/connection.ts";
import { closedAccount, explainLostSeat } from "../../match/lost_seat.ts";
import type { ByeCode } from "../../match/protocol.ts";
import { endedBy } from "../../match/referee.ts";
import { boot, type Child, find, h } from "../../ui/dom.ts";
import { toast } from "../../ui/feedback.ts";
import { has, t } from "../../ui/i18n.ts";
import { goTo } from "../../ui/navigation.ts";
import { render } from "../../ui/render.ts";
import { hideConnectionBanner } from "../../ui/status_banner.ts";
import { readOnceBack } from "../shared/load.ts";
import { Draft, type Order, type Room, type View } from "./draft.ts";
import { Preference, skipAhead } from "./preference.ts";
import { Screen } from "./screen.ts";

const { id } = boot<{ id: string }>();

const reopen = h("a", { href: `/echelon/${id}` }, t("echelon.room.reopen"));

function showProblem(text: string | false, action?: Child): void {
  render(find("#trouble"), text, " ", action).hidden = !text;
}

function showFarewell(code: ByeCode, cause: string | undefined, comeBack: () => void): void {
  const exit = h("a", { href: "/echelon" }, t("echelon.back"));
  const lost = explainLostSeat(code, cause, comeBack);
  if (code === "seatLost") showProblem(t("echelon.room.left"), exit);
  else if (lost) showProblem(lost.text, lost.action);
  else showProblem(t(code === "replaced" ? "echelon.room.replaced" : "echelon.room.lost"), reopen);
}

/** Tells of each time that the server took the draft back, until the player has read it. */
function showRewound(time: string): void {
  const read = new Preference(`rewound.${id}.${time}`, false);
  const notice = find("#rewound");
  notice.hidden = read.on;
  find("#rewound button").onclick = () => {
    read.set(true);
    notice.hidden = true;
  };
}

/** The career takes the draft's place, and its exact ratings leave the browser with the page. */
function openCareer(): void {
  goTo(`/echelon/${id}`, { replace: true });
}

function play(room: Room): void {
  let screen: Screen | undefined;
  hideConnectionBanner();
  const connection: Connection<View, Order> = new Connection<View, Order>(
    { kind: "match", id },
    {
      welcome: ({ meta }) => meta.rewound && showRewound(meta.rewound),
      view({ view }) {
        screen ??= new Screen(new Draft(room, view), connection);
        screen.draft.apply(view);
        if (view.picks.length > 0) screen.commands.moved();
        screen.draw();
      },
      table: () => screen?.draw(),
      acknowledged(order) {
        if (!screen) return;
        const { commands, draft } = screen;
        commands.settled(order);
        const picked = (order.do === "pick" || order.do === "staff_pick") && draft.picks.length >= order.number;
        if (picked && !room.live && skipAhead.on && draft.own.places > 0 && !draft.isOurTurn) commands.advance();
      },
      refused(code, order) {
        toast(
          has(`echelon.refused.${code}`) ? t(`echelon.refused.${code}`) : t("echelon.refused.other", { code }),
          "bad",
        );
        screen?.commands.settled(order);
        screen?.draw();
      },
      state: (state) => showProblem(state === "reconnecting" && t("echelon.room.reconnecting")),
      notice: (notice) => showProblem(notice !== "clear" && t("echelon.room.waiting")),
      end({ reason }) {
        if (reason !== "referee") return openCareer();
        showProblem(endedBy(connection.table?.referee), h("a", { href: "/echelon" }, t("echelon.back")));
      },
      bye: leave,
    },
  );

  function leave(code: ByeCode, cause?: string): void {
    connection.close();
    showFarewell(code, cause, () => connection.reopen());
    screen?.draw();
  }

  // The page may learn that its session has ended well before its socket does.
  onStatus(() => sessionEnd() && connection.state !== "closed" && leave("signedOut", closedAccount()));
}

try {
  play(await readOnceBack(() => api("GET /api/echelon/drafts/{id}/room", { id })));
} catch (error) {
  if (!(error instanceof ApiError)) throw error;
  if (error.code === "draftFinished") openCareer();
  else showProblem(error.message, reopen);
}
