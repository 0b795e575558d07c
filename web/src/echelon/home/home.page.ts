import { Connection } from "../../match/connection.ts";
import { api, me } from "../../ui/api.ts";
import { fill, find, onClick } from "../../ui/dom.ts";
import { attempt, confirmDialog, onSubmit } from "../../ui/feedback.ts";
import { t } from "../../ui/i18n.ts";
import { draftPath } from "../shared/model.ts";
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

fill(find("#peloton"), peloton());

onSubmit(find("#create", HTMLFormElement), async (data) => {
  const wish = { pack: data.get("pack"), live: data.has("live") };
  const { id } = await api<{ id: string }>("POST", "/api/echelon/drafts", wish);
  location.assign(`/echelon/${id}/setup`);
});

const chosen = find("#import", HTMLInputElement);
chosen.addEventListener("change", async () => {
  const file = chosen.files?.[0];
  const imported = file && (await attempt(() => api<{ id: string }>("POST", "/api/echelon/drafts/import", file)));
  chosen.value = "";
  if (imported) location.assign(`/echelon/${imported.id}/career`);
});

onClick("[data-open]", ({ dataset: { open = "" } }) =>
  attempt(async () => {
    await api("POST", draftPath(open, "/open"));
    location.assign(`/echelon/${open}`);
  }),
);

onClick("[data-leave]", async ({ dataset: { leave = "", alone, seated } }) => {
  const [question, action] =
    alone === undefined ? ["echelon.leave.ask", "echelon.leave"] : ["echelon.delete.ask", "common.delete"];
  if (!(await confirmDialog(t(question), t(action)))) return;
  await attempt(async () => {
    if (seated !== undefined) await resign(leave);
    await api("DELETE", draftPath(leave, `/members/${me()?.id}`));
    location.reload();
  });
});
