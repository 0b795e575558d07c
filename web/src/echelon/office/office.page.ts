import { ApiError, api, inOrder, poll } from "../../api/client.ts";
import { onCatchUp } from "../../api/status.ts";
import { boot, type Child, find } from "../../ui/dom.ts";
import { attempt, toast } from "../../ui/feedback.ts";
import { t } from "../../ui/i18n.ts";
import { goTo } from "../../ui/navigation.ts";
import { refresh } from "../../ui/refresh.ts";
import { render } from "../../ui/render.ts";
import { Fetched } from "../shared/fetched.ts";
import { openPage } from "../shared/load.ts";
import { haveNames } from "../shared/model.ts";
import { club } from "./club.ts";
import { finances } from "./finances.ts";
import { head } from "./head.ts";
import { history } from "./history.ts";
import { inbox } from "./inbox.ts";
import { market } from "./market.ts";
import { type Desk, inMarket, type Office } from "./model.ts";
import { riderPage } from "./rider.ts";
import { teamPage } from "./team.ts";

const POLL_MS = 2000;
/** No revision changes when a step has waited a day, after which anyone may go on without the others. */
const POLLS_PER_FULL_READ = 15;
const TABS: Record<string, (office: Office) => Child> = {
  inbox,
  squad: (office) => teamPage(office, office.desk.team),
  market,
  club,
  finances,
  history,
};

const { id } = boot<{ id: string }>();
const view = find("#office-view");
/** Requests go one at a time, so that an offer is always in before the round that follows it closes. */
const enqueue = inOrder();
const fetched = new Fetched(() => desk.revision, draw);

let desk: Desk;
let polls = 0;

const fetchDesk = () => api("GET /api/echelon/drafts/{id}/office", { id });
const stepOf = ({ office: { now, waiting } }: Desk) => `${now.year} ${waiting && now.phase} ${now.round}`;

function officeAt(shown: Desk): Office {
  const { now } = shown.office;
  const tell = async (call: () => Promise<Desk>) => void (await attempt(() => change(call)));
  return {
    id,
    desk: shown,
    fetched,
    redraw: draw,
    choose: (choices) => tell(() => api("PATCH /api/echelon/drafts/{id}/office", { id, body: { now, ...choices } })),
    askStaff: (part) =>
      tell(async () => {
        const after = await api("POST /api/echelon/drafts/{id}/office/staff", { id, body: { now, part } });
        const [offers, reports] = [
          after.office.offers.length - desk.office.offers.length,
          desk.office.reports - after.office.reports,
        ];
        const count = part === "scouting" ? reports : offers;
        toast(
          t(
            count === 0
              ? "office.staffDid.nothing"
              : part === "scouting"
                ? "office.staffDid.reports"
                : "office.staffDid.offers",
            { count },
          ),
        );
        return after;
      }),
    offer: (offer) => change(() => api("POST /api/echelon/drafts/{id}/office/offer", { id, body: { now, offer } })),
    withdraw: (rider) => tell(() => api("POST /api/echelon/drafts/{id}/office/withdraw", { id, body: { now, rider } })),
    release: (rider) => tell(() => api("POST /api/echelon/drafts/{id}/office/release", { id, body: { now, rider } })),
    scout: (rider) => tell(() => api("POST /api/echelon/drafts/{id}/office/scout", { id, body: { now, rider } })),
    pace: (pace) => tell(() => api("POST /api/echelon/drafts/{id}/office/pace", { id, body: { now, pace } })),
    hurry: () => tell(() => api("POST /api/echelon/drafts/{id}/office/hurry", { id, body: { now } })),
    raceToTheEnd: () =>
      tell(async () => {
        const body = { year: now.year, race: desk.next, pace: "end" } as const;
        await api("POST /api/echelon/drafts/{id}/season/pace", { id, body });
        const latest = await fetchDesk();
        // That page says who is awaited.
        if (!latest.office.waiting) goTo(`/echelon/${id}/season`);
        return latest;
      }),
  };
}

/** After a refusal the page shows what the server has, which may have moved on. */
function change(call: () => Promise<Desk>): Promise<void> {
  return enqueue(async () => {
    view.ariaBusy = "true";
    try {
      accept(await call());
    } catch (error) {
      accept(await fetchDesk().catch(() => desk));
      throw error;
    } finally {
      view.ariaBusy = null;
    }
  });
}

/** A manager in the inbox or the market is led to the one of the two where the new step is decided. */
function accept(latest: Desk): void {
  const movedOn = stepOf(latest) !== stepOf(desk);
  desk = latest;
  if (movedOn && ["inbox", "market"].includes(route().name)) location.hash = inMarket(desk) ? "market" : "inbox";
  draw();
}

/** Fetches what others have changed, or the same person in another tab. */
async function follow(): Promise<void> {
  polls++;
  const { revision, names } = await api("GET /api/echelon/drafts/{id}/season/revision", { id });
  const hasChanged = revision > desk.revision || !haveNames(desk.managers, names);
  if (hasChanged || (!desk.may_hurry && polls % POLLS_PER_FULL_READ === 0)) accept(await fetchDesk());
}

/** A career that was deleted or closed elsewhere has another page, which says so. */
function refreshIfRefused(error: unknown): Promise<void> {
  if (!(error instanceof ApiError) || ![404, 409].includes(error.status)) throw error;
  return refresh();
}

/** The address ends in the name of a tab, in rider/ID or in team/INDEX. */
function route(): { name: string; content: (office: Office) => Child } {
  const [, name, number] = /^#(\w+)(?:\/(\d{1,9}))?$/.exec(location.hash) ?? [];
  if (name === "rider" && number) return { name, content: (office) => riderPage(office, Number(number)) };
  if (name === "team" && desk.teams[Number(number)]) {
    return { name, content: (office) => teamPage(office, Number(number)) };
  }
  return Object.hasOwn(TABS, name) ? { name, content: TABS[name] } : { name: "inbox", content: inbox };
}

function draw(): void {
  const [office, { name, content }] = [officeAt(desk), route()];
  render(find("#office-head"), head(office)).classList.toggle("brief", name !== "inbox");
  render(view, content(office));
  for (const link of find("#career-tabs").querySelectorAll("a")) {
    link.ariaCurrent = link.hash === `#${name}` ? "page" : null;
  }
}

/** On a phone the tabs scroll sideways. */
function showTab(): void {
  document.querySelector("#career-tabs [aria-current]")?.scrollIntoView({ block: "nearest", inline: "center" });
}

function showRoute(): void {
  fetched.retry();
  draw();
  showTab();
  view.focus({ preventScroll: true });
  if (view.getBoundingClientRect().top < 0) view.scrollIntoView();
}

await openPage(fetchDesk, (first) => {
  desk = first;
  draw();
  showTab();
  addEventListener("hashchange", showRoute);
  poll(POLL_MS, () => enqueue(follow).catch(refreshIfRefused));
  onCatchUp(() => {
    fetched.retry();
    draw();
  });
});
