import { api, me } from "../../ui/api.ts";
import { fill, find, onClick } from "../../ui/dom.ts";
import { attempt, confirmDialog, onSubmit } from "../../ui/feedback.ts";
import { t } from "../../ui/i18n.ts";
import { draftPath } from "../shared/model.ts";
import { peloton } from "./peloton.ts";

fill(find("#peloton"), peloton());

onSubmit(find("#create", HTMLFormElement), async (data) => {
  const wish = { pack: data.get("pack"), live: data.has("live") };
  const { id } = await api<{ id: string }>("POST", "/api/echelon/drafts", wish);
  location.assign(`/echelon/${id}/setup`);
});

onClick("[data-open]", ({ dataset: { open = "" } }) =>
  attempt(async () => {
    await api("POST", draftPath(open, "/open"));
    location.assign(`/echelon/${open}`);
  }),
);

onClick("[data-leave]", async ({ dataset: { leave = "", alone } }) => {
  const [question, action] =
    alone === undefined ? ["echelon.leave.ask", "echelon.leave"] : ["echelon.delete.ask", "common.delete"];
  if (!(await confirmDialog(t(question), t(action)))) return;
  await attempt(async () => {
    await api("DELETE", draftPath(leave, `/members/${me()?.id}`));
    location.reload();
  });
});
