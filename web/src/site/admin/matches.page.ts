import { reportAnnouncement } from "../../api/announcement.ts";
import { api, poll } from "../../api/client.ts";
import { onClick } from "../../ui/dom.ts";
import { attempt, confirmDialog, onSubmit, textOf } from "../../ui/feedback.ts";
import { t } from "../../ui/i18n.ts";
import { actAndRefresh, refresh } from "../../ui/refresh.ts";

const REFRESH_MS = 5000;
const RULINGS = ["pause", "resume", "end", "annul"] as const;

/** The lobby or the match that a button belongs to. */
function lineOf(button: HTMLElement): { id: string; game: string; players: string } {
  const line = button.closest("li");
  const players = line?.querySelector("[data-players]")?.textContent?.replace(/\s+/g, " ").trim() ?? "";
  return { id: line?.dataset.key ?? "", game: line?.dataset.game ?? "", players };
}

for (const kind of RULINGS) {
  onClick(`[data-ruling=${kind}]`, async (button) => {
    const { id, game, players } = lineOf(button);
    const question = { end: `admin.confirmEnd.${game}`, annul: "admin.confirmAnnul", pause: "", resume: "" }[kind];
    if (question && !(await confirmDialog(t(question, { players }), t(`admin.ruling.${kind}`)))) return;
    await actAndRefresh("POST /api/admin/matches/{id}/ruling", { id, body: { kind } });
  });
}

onClick("[data-close]", async (button) => {
  const { id, players } = lineOf(button);
  if (!(await confirmDialog(t("admin.confirmClose", { players }), t("admin.closeLobby")))) return;
  await actAndRefresh("DELETE /api/admin/lobbies/{id}", { id });
});

onSubmit("#announce", async (data, form) => {
  const body = { text: textOf(data, "text"), hours: Number(data.get("hours")) };
  reportAnnouncement(await api("PUT /api/admin/announcement", { body }));
  form.reset();
  await refresh();
});

onClick("[data-withdraw]", () =>
  attempt(async () => {
    await api("DELETE /api/admin/announcement");
    reportAnnouncement(undefined);
    await refresh();
  }),
);

if (document.querySelector("#lobbies")) poll(REFRESH_MS, () => refresh());
