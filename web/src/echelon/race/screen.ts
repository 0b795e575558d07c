// The race on screen: what the reader has chosen, and the arrangement of the parts.

import { type Child, h, icon, type Markup } from "../../ui/dom.ts";
import { dialogActions, openDialog } from "../../ui/feedback.ts";
import { labelledCheckbox } from "../../ui/fields.ts";
import { t } from "../../ui/i18n.ts";
import { scroller } from "../../ui/parts.ts";
import { render } from "../../ui/render.ts";
import { accountLine, lists } from "./account.ts";
import { Camera } from "./camera.ts";
import { captions, controls, seekBar } from "./controls.ts";
import { groupButtons, groupMarkers, groupName } from "./groups.ts";
import type { Broadcast, Field, Group, Moment, Task } from "./model.ts";
import { news } from "./news.ts";
import { forecast, Profile } from "./profile.ts";
import { finishers, groupMembers, standings } from "./standings.ts";
import { listed, ordersHelp, type Radio, taskName, teamPanel, toggled } from "./team.ts";

/** With this much left, the profile shows only the end of the stage. */
const FINALE_METRES = 20_000;
const FINALE_SHOWN = 25_000;

export class Screen implements Radio {
  selected: number[] = [];
  reply: Radio["reply"];

  readonly #camera: Camera;
  readonly #whole: Profile;
  readonly #finale: Profile;
  /** The account is described line by line, once. */
  readonly #lines: Markup[] = [];
  #tab = "";

  constructor(
    private readonly root: HTMLElement,
    private readonly field: Field,
    private readonly broadcast: Broadcast,
    private readonly heading: Markup,
    private readonly resultsAddress: string,
  ) {
    const { route } = field;
    this.#camera = new Camera(field);
    this.#whole = new Profile(route);
    this.#finale = route.metres > 2 * FINALE_SHOWN ? new Profile(route, route.metres - FINALE_SHOWN) : this.#whole;
    addEventListener("keydown", (event) => this.#press(event));
  }

  select(riders: number[]): void {
    this.selected = riders;
    this.reply = undefined;
    if (riders.length === 1) this.#camera.chosen = { rider: riders[0] };
    this.draw();
    const behavior = this.#camera.isCalm ? "instant" : "smooth";
    if (riders.length > 0) this.root.querySelector(".orders")?.scrollIntoView({ block: "nearest", behavior });
  }

  order(task: Task): void {
    const isGiven = this.selected.length > 0 && this.broadcast.live?.order(this.selected, task);
    const order = taskName(this.field, task);
    if (isGiven)
      this.reply = { text: t("race.ordered", { names: this.#names(this.selected), order }), isRefusal: false };
    else if (this.selected.length === 0) this.reply = { text: t("race.selectFirst"), isRefusal: true };
    if (isGiven) this.selected = [];
    this.draw();
  }

  /** The riders are selected again, for another order. */
  refuse(text: string, riders: number[]): void {
    this.selected = riders;
    this.reply = { text, isRefusal: true };
    this.draw();
  }

  draw(): void {
    const { field, broadcast } = this;
    const { moment, live } = broadcast;
    if (!moment) return;
    this.selected = this.selected.filter((rider) =>
      moment.own.some((own) => own.rider === rider && own.doing !== "out"),
    );
    const group = this.#camera.groupIn(moment);
    const isFinale = field.route.metres - moment.metres <= FINALE_METRES && !moment.result;
    const profile = isFinale ? this.#finale : this.#whole;
    const hasTeam = moment.own.length > 0;
    const listing = this.#lists(moment, group);
    const choose = (id: number) => {
      this.#camera.chosen = this.#camera.chosen.group === id ? {} : { group: id };
      this.draw();
    };
    render(
      this.root,
      h("header", { class: "race-bar" }, this.heading, controls(broadcast, moment)),
      h(
        "div",
        { class: "race-road" },
        h("div", { class: "picture" }, this.#camera.canvas, captions(field, moment, group)),
        news(field, broadcast, moment),
        groupButtons(field, moment, group, choose),
        profile.draw(groupMarkers(field, moment, profile)),
        seekBar(broadcast, field, moment),
      ),
      h(
        "div",
        { class: "race-side" },
        moment.result ? this.#finish(moment.result) : teamPanel(field, moment, live && this),
        !moment.result && this.#settings(),
        !hasTeam && listing,
      ),
      h("div", { class: "race-panels" }, this.#account(moment), hasTeam && listing),
    );
    this.#camera.show(moment, broadcast.speed, !broadcast.paused && !moment.result);
    // The controls of a live stage leave with its finish, and the focus must not leave with them.
    const isFocusLost = live && moment.result && document.activeElement === document.body;
    if (isFocusLost) document.getElementById("finish-title")?.focus({ preventScroll: true });
  }

  #names(riders: number[]): string {
    if (riders.length > 2) return t("echelon.riders", { count: riders.length });
    return lists.format(riders.map((rider) => this.field.riders[rider].name));
  }

  #finish(result: NonNullable<Moment["result"]>): Markup {
    return h(
      "section",
      { key: "finish", class: "panel finish" },
      h("h2", { id: "finish-title", tabindex: -1 }, t("race.finish")),
      finishers(this.field, result),
      h("a", { id: "go", class: "button primary", href: this.resultsAddress }, t("race.results"), icon("arrow")),
    );
  }

  #settings(): Child {
    const { live } = this.broadcast;
    if (!live) return null;
    const help = () =>
      openDialog(t("race.orders"), ordersHelp(this.field), h("p", { class: "muted" }, t("race.keys")), dialogActions());
    const friend = ({ name, isPresent }: (typeof live.friends)[number]) =>
      h(
        "bdi",
        { class: `badge ${isPresent ? "good" : ""}` },
        t(isPresent ? "race.friend.here" : "race.friend.away", { name }),
      );
    const stop = (stops: boolean) => {
      live.stopsAtDecisions = stops;
    };
    return h(
      "div",
      { class: "race-settings" },
      labelledCheckbox(t("race.stopsAtDecisions"), live.stopsAtDecisions, stop),
      h("button", { class: "small quiet", onclick: help }, icon("book"), t("race.help")),
      live.friends.map(friend),
    );
  }

  #account({ events }: Moment): Markup {
    for (const event of events.slice(this.#lines.length))
      this.#lines.push(accountLine(this.field, event, this.#lines.length));
    const lines = this.#lines.slice(0, events.length).reverse();
    const content =
      lines.length > 0 ? h("ol", { class: "account" }, lines) : h("p", { class: "muted" }, forecast(this.field.route));
    return h(
      "section",
      { class: "panel" },
      h("header", null, h("h2", null, t("race.account"))),
      scroller("panel-scroll", "group", t("race.account"), content),
    );
  }

  #lists({ splits = [], virtual = [], groups }: Moment, group: Group | undefined): Child {
    const { field } = this;
    const tabs = [
      splits.length > 0 && { key: "splits", name: t("race.splits"), draw: () => standings(field, splits) },
      virtual.length > 0 && { key: "virtual", name: t("race.virtual"), draw: () => standings(field, virtual) },
      groups.length > 0 &&
        group && { key: "group", name: groupName(field, group), draw: () => groupMembers(field, group) },
    ].filter((tab) => !!tab);
    const open = tabs.find(({ key }) => key === this.#tab) ?? tabs[0];
    if (!open) return null;
    const button = ({ key, name }: typeof open) => {
      const onclick = () => {
        this.#tab = key;
        this.draw();
      };
      return h("button", { key, "aria-pressed": key === open.key, onclick }, name);
    };
    return h(
      "section",
      { class: "panel" },
      h("header", { class: "tabs" }, tabs.map(button)),
      scroller("panel-scroll", "group", open.name, open.draw()),
    );
  }

  #press(event: KeyboardEvent): void {
    const { moment, paused, live } = this.broadcast;
    const target = event.target as Element;
    const isTaken = event.ctrlKey || event.metaKey || event.altKey || event.repeat || target.closest("dialog, select");
    if (!moment || isTaken || (live && moment.result)) return;
    const own = live && listed(moment)[Number(/^Digit([1-9])$/.exec(event.code)?.[1]) - 1];
    const key = event.key.toLowerCase();
    if (own) this.select(toggled(this.selected, own.rider));
    else if (key === "p" || (key === " " && !target.matches("button, input"))) this.broadcast.setPaused(!paused);
    else if (key === "n") this.broadcast.toDecision();
    else if (key === "escape") this.select([]);
    else return;
    event.preventDefault();
  }
}
