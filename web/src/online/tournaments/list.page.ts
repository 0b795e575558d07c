import { api, poll } from "../../api/client.ts";
import type { Schemas } from "../../api/routes.ts";
import { boot, type Child, find, h, type Markup } from "../../ui/dom.ts";
import { formatWhen, t } from "../../ui/i18n.ts";
import { render } from "../../ui/render.ts";
import { formatStart, type Summary, statusBadge, traits } from "./model.ts";

type Lists = Schemas["tournament.Lists"];

const REFRESH_MS = 10_000;

function line(one: Summary): Markup {
  const when = one.ended ? formatWhen(one.ended) : one.status === "open" && one.starts && formatStart(one.starts);
  const details = [...traits(one), t("tournament.entrants", { count: one.entered })];
  return h(
    "li",
    { key: one.id },
    h(
      "div",
      { class: "grow who" },
      h("a", { class: "player-name", href: `/tournaments/${one.id}` }, h("bdi", null, one.name)),
      h("span", { class: "muted" }, details.join(" · ")),
    ),
    when && h("span", { class: "muted" }, when),
    statusBadge(one),
  );
}

function section(name: keyof Lists, tournaments: Summary[], whenEmpty?: string | false): Child {
  if (tournaments.length === 0 && !whenEmpty) return null;
  return h(
    "section",
    { key: name, class: "card" },
    h("h2", null, t(`tournament.list.${name}`)),
    tournaments.length > 0 ? h("ul", { class: "list" }, tournaments.map(line)) : h("p", { class: "empty" }, whenEmpty),
  );
}

function show({ own, current, finished }: Lists): void {
  const isOthers = ({ id }: Summary) => !own.some((one) => one.id === id);
  render(
    find("#lists"),
    section("own", own),
    section("current", current.filter(isOthers), current.length === 0 && t("tournament.noneListed")),
    section("finished", finished.filter(isOthers)),
  );
}

show(boot<Lists>());
poll(REFRESH_MS, async () => show(await api("GET /api/tournaments")));
