import { h, type Markup } from "../../ui/dom.ts";
import { t } from "../../ui/i18n.ts";
import { create, render } from "../../ui/render.ts";
import type { Keyboard } from "../controls/keyboard.ts";
import type { Game } from "../game.ts";
import type { Point } from "../render/camera.ts";
import { swatch } from "./parts.ts";

const ALERT_MS = 9000;
const REFUSAL_MS = 3500;
const MOST_ALERTS = 5;
/** Pressed again within this time, the key goes to the alert before. */
const CYCLE_MS = 2000;

/** The last few alerts. A click, or the key, looks at where one happened. */
export function alertFeed(game: Game, keyboard: Keyboard): Element {
  const feed = create(h("div", { class: "alerts", role: "log", "aria-label": t("moat.alerts") }));
  const title = document.title;
  let lines: { text: string; markup: Markup }[] = [];
  let count = 0;
  let places: Point[] = [];
  let visit = { place: 0, at: 0 };
  const show = (shown: typeof lines) => {
    lines = shown.slice(-MOST_ALERTS);
    render(
      feed,
      lines.map(({ markup }) => markup),
    );
  };

  game.on("alert", ({ text, tone, at, side }) => {
    count++;
    const attributes = { key: count, class: `alert ${tone}`, onclick: () => at && game.lookAt(at) };
    const markup = h(at ? "button" : "p", attributes, side !== undefined && swatch(side), text);
    show([...lines.filter((line) => line.text !== text), { text, markup }]);
    setTimeout(() => show(lines.filter((line) => line.markup !== markup)), ALERT_MS);
    if (at) {
      places = [at, ...places].slice(0, MOST_ALERTS);
      visit = { place: 0, at: 0 };
    }
    if (document.hidden && tone === "bad") document.title = `⚠ ${text}`;
  });
  document.addEventListener("visibilitychange", () => {
    document.title = title;
  });
  keyboard.handle("lastAlert", ({ timeStamp }) => {
    visit = { place: timeStamp - visit.at < CYCLE_MS ? (visit.place + 1) % (places.length || 1) : 0, at: timeStamp };
    const place = places[visit.place];
    if (place) game.lookAt(place);
  });
  return feed;
}

/** Why the last thing asked for was refused. */
export function refusalLine(game: Game): Element {
  const line = create(h("div", { class: "refusal", role: "alert" }));
  let timer: ReturnType<typeof setTimeout> | undefined;
  game.on("refusal", (text) => {
    // A new element, so that the same refusal is announced again.
    render(line, create(h("p", { class: "panel" }, text)));
    clearTimeout(timer);
    timer = setTimeout(() => render(line), REFUSAL_MS);
  });
  return line;
}
