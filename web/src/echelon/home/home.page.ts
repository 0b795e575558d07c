import { api, me } from "../../api/client.ts";
import { Connection } from "../../match/connection.ts";
import { find, onClick } from "../../ui/dom.ts";
import { attempt, confirmDialog, onSubmit, textOf } from "../../ui/feedback.ts";
import { t } from "../../ui/i18n.ts";
import { refresh } from "../../ui/refresh.ts";
import { render } from "../../ui/render.ts";
import { peloton } from "./peloton.ts";

/** Gives up our seat, so that the others do not wait for picks that the staff can make. */
function resign(id: string): Promise<void> {
  return new Promise((resolve) => {
    const connection: Connection<unknown, never> = new Connection(
      { kind: "match", id },
      {
        view: () => {},
        welcome: () => connection.request({ type: "resign" }),
        table: ({ seats }) => seats[connection.welcome?.seat ?? -1]?.presence === "left" && connection.close(),
        refused: () => connection.close(),
        state: (state) => (state === "closed" || state === "ended") && resolve(),
      },
    );
  });
}

render(find("#peloton"), peloton());

onSubmit("#create", async (data) => {
  const body = { pack: textOf(data, "pack"), live: data.has("live") };
  const { id } = await api("POST /api/echelon/drafts", { body });
  location.assign(`/echelon/${id}/setup`);
});

const chosen = find("#import", HTMLInputElement);
chosen.addEventListener("change", async () => {
  const file = chosen.files?.[0];
  const imported = file && (await attempt(() => api("POST /api/echelon/drafts/import", { body: file })));
  chosen.value = "";
  if (imported) location.assign(`/echelon/${imported.id}/career`);
});

onClick("[data-open]", ({ dataset: { open = "" } }) =>
  attempt(async () => {
    await api("POST /api/echelon/drafts/{id}/open", { id: open });
    location.assign(`/echelon/${open}`);
  }),
);

onClick("[data-leave]", async ({ dataset: { leave = "", alone, seated } }) => {
  const [question, action] =
    alone === undefined ? ["echelon.leave.ask", "echelon.leave"] : ["echelon.delete.ask", "common.delete"];
  if (!(await confirmDialog(t(question), t(action)))) return;
  await attempt(async () => {
    if (seated !== undefined) await resign(leave);
    await api("DELETE /api/echelon/drafts/{id}/members/{account}", { id: leave, account: me()?.id ?? "" });
    await refresh();
  });
});
