import { type Child, h, icon, type Markup } from "../../ui/dom.ts";
import { dialogActions, openDialog } from "../../ui/feedback.ts";
import { labelledCheckbox } from "../../ui/fields.ts";
import { t } from "../../ui/i18n.ts";
import { debtNotice } from "./finances.ts";
import { goals } from "./goals.ts";
import { type Choices, type Desk, inMarket, type Office, ownManager, PARTS } from "./model.ts";
import { news } from "./news.ts";
import { card, columns } from "./parts.ts";
import { review } from "./review.ts";

type Task = Desk["inbox"]["tasks"][number];

/** The parts that are decided in the market's tab. The staff has already filled in the others. */
const MARKET_PARTS: string[] = ["scouting", "renewals", "signings"];

export function inbox(office: Office): Child {
  const { desk } = office;
  const tasks = desk.inbox.tasks.map((task) => taskItem(office, task));
  const nothing = h("p", { class: "muted" }, t(desk.office.waiting ? "office.noTask.winter" : "office.noTask"));
  return [
    debtNotice(desk),
    columns(
      [
        card(t("office.tasks"), tasks.length > 0 ? h("ul", { class: "list tasks" }, tasks) : nothing),
        desk.office.now.phase === "racing" ? [review(office), news(office)] : [news(office), review(office)],
      ],
      [managers(desk), card(t("office.goals"), goals(desk)), delegation(office), download(office)],
    ),
  ];
}

function taskItem(office: Office, { kind, part, count }: Task): Markup {
  const isMarkets = MARKET_PARTS.includes(part);
  const staffCanAct = isMarkets && (part === "scouting" || inMarket(office.desk));
  const kept = presentChoice(office.desk, kind);
  const ask = () => office.askStaff(part);
  return h(
    "li",
    { key: kind },
    h("p", { class: "grow" }, t(`office.task.${kind}`, { count }), h("small", null, standing(office.desk, kind))),
    h(
      "div",
      { class: "row" },
      kept && h("button", { class: "small quiet", onclick: () => office.choose(kept) }, t("office.keep")),
      staffCanAct && h("button", { class: "small quiet", onclick: ask }, t("office.askStaff")),
      h(
        "a",
        { class: "button small", href: isMarkets ? "#market" : "#club" },
        t(kept ? "office.change" : "office.decide"),
      ),
    ),
  );
}

function presentChoice({ office }: Desk, kind: Task["kind"]): Choices | undefined {
  const { ambition, scouts, coaches, supplier, training } = office;
  const choices: Partial<Record<Task["kind"], Choices>> = {
    objective: { ambition },
    staff: { scouts, coaches },
    equipment: { supplier },
    training: { training },
  };
  return choices[kind];
}

/** What holds if the manager does nothing. */
function standing({ office }: Desk, kind: string): string | undefined {
  const { ambition, scouts, coaches, suppliers, supplier, training } = office;
  const choice: Record<string, string | undefined> = {
    objective: `${t(`office.ambition.${ambition}`)} · ${t("office.goal.rank", { count: office.goals[0].target })}`,
    staff: `${t("office.scoutCount", { count: scouts })}, ${t("office.coachCount", { count: coaches })}`,
    equipment: suppliers[supplier]?.name,
    training: t(training === "all" ? "office.training.all" : `echelon.terrain.${training}`),
  };
  return choice[kind] && t("office.forNow", { choice: choice[kind] });
}

function managers({ managers, office }: Desk): Child {
  if (managers.length < 2 || !office.waiting) return null;
  const items = managers.map(({ name, awaited, pace }) => {
    const [state, tint] = awaited ? ["choosing", "accent"] : pace === "step" ? ["ready", "good"] : ["staff", ""];
    const badge = h("span", { class: `badge ${tint}` }, t(`season.person.${state}`));
    return h("li", null, h("bdi", { class: "grow" }, name), badge);
  });
  return card(t("season.managers"), h("ul", { class: "list" }, items));
}

function delegation({ desk, choose }: Office): Markup {
  const boxes = PARTS.map((part) =>
    labelledCheckbox(t(`office.part.${part}`), desk.office.delegated.includes(part), (delegated) =>
      choose({ delegate: { [part]: delegated } }),
    ),
  );
  return card(t("office.delegation"), h("small", null, t("office.delegation.hint")), boxes);
}

/** A browser shows no reason for a refused download, so the page gives it. */
function download({ id, desk, choose }: Office): Markup {
  const refuse = (event: MouseEvent) => {
    event.preventDefault();
    openDialog(t("echelon.career.download"), h("p", null, t("error.careerShared")), dialogActions());
  };
  const link = { class: "button", href: `/api/echelon/drafts/${id}/file`, download: true };
  return h(
    "section",
    { class: "card stack" },
    h(
      "a",
      { ...link, onclick: desk.may_download ? undefined : refuse },
      icon("download"),
      t("echelon.career.download"),
    ),
    desk.managers.length > 1 && [
      labelledCheckbox(t("office.share"), ownManager(desk)?.shares ?? false, (share) => choose({ share })),
      h("small", null, t("office.share.hint")),
    ],
  );
}
