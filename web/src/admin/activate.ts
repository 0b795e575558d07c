import { api } from "../ui/api.ts";
import { onClick } from "../ui/dom.ts";
import { attempt, confirmDialog } from "../ui/feedback.ts";
import { t } from "../ui/i18n.ts";

onClick("[data-activate]", async (button) => {
  const number = button.dataset.activate ?? "";
  if (!(await confirmDialog(t("tunings.confirmActivate", { number }), t("tunings.activate")))) return;
  await attempt(async () => {
    await api("POST", `/api/admin/tunings/${number}/activation`);
    location.assign("/admin/tunings");
  });
});
