import { api, me } from "../../api/client.ts";
import { find, h, onClick } from "../../ui/dom.ts";
import { attempt, confirmDialog, onSubmit, textOf } from "../../ui/feedback.ts";
import { t } from "../../ui/i18n.ts";
import { goTo } from "../../ui/navigation.ts";
import { actAndRefresh } from "../../ui/refresh.ts";
import { render } from "../../ui/render.ts";
import { importCareer } from "./import.ts";
import { peloton } from "./peloton.ts";

render(find("#peloton"), peloton());

onSubmit("#create", async (data) => {
  const body = { pack: textOf(data, "pack"), live: data.has("live") };
  const { id } = await api("POST /api/echelon/drafts", { body });
  goTo(`/echelon/${id}/setup`);
});

const chosen = find("#import", HTMLInputElement);
chosen.addEventListener("change", async () => {
  const file = chosen.files?.[0];
  if (!file) return;
  render(find("#import-refusal"));
  const refusal = await attempt(() => importCareer(file));
  chosen.value = "";
  render(find("#import-refusal"), refusal && h("p", { class: "notice bad", role: "alert" }, refusal));
});

onClick("[data-open]", ({ dataset: { open = "" } }) =>
  attempt(async () => {
    await api("POST /api/echelon/drafts/{id}/open", { id: open });
    goTo(`/echelon/${open}`);
  }),
);

onClick("[data-leave]", async ({ dataset: { leave = "", alone } }) => {
  const [question, action] =
    alone === undefined ? ["echelon.leave.ask", "echelon.leave"] : ["echelon.delete.ask", "common.delete"];
  if (!(await confirmDialog(t(question), t(action)))) return;
  await actAndRefresh("DELETE /api/echelon/drafts/{id}/members/{account}", { id: leave, account: me()?.id ?? "" });
});
