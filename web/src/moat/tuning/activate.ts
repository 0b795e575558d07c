import { api } from "../../api/client.ts";
import { onClick } from "../../ui/dom.ts";
import { attempt, confirmDialog } from "../../ui/feedback.ts";
import { t } from "../../ui/i18n.ts";
import { goTo } from "../../ui/navigation.ts";

onClick("[data-activate]", async (button) => {
  const number = Number(button.dataset.activate);
  if (!(await confirmDialog(t("tunings.confirmActivate", { number }), t("tunings.activate")))) return;
  await attempt(async () => {
    await api("POST /api/admin/tunings/{number}/activation", { number });
    goTo("/admin/tunings");
  });
});
