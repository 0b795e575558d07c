import { api } from "../../api/client.ts";
import { onClick } from "../../ui/dom.ts";
import { attempt, confirmDialog, onSubmit } from "../../ui/feedback.ts";
import { t } from "../../ui/i18n.ts";
import { actAndRefresh, refresh } from "../../ui/refresh.ts";
import { showSecret } from "../account/secret.ts";

function onPlayer(selector: string, act: (id: string, name: string) => Promise<void>): void {
  onClick(selector, (button) => {
    const { key = "", name = "" } = button.closest("li")?.dataset ?? {};
    return attempt(() => act(key, name));
  });
}

onPlayer("[data-ban]", async (id, name) => {
  if (!(await confirmDialog(t("admin.confirmBan", { name }), t("admin.ban")))) return;
  await actAndRefresh("PUT /api/admin/players/{id}/ban", { id });
});

onPlayer("[data-unban]", (id) => actAndRefresh("DELETE /api/admin/players/{id}/ban", { id }));

onPlayer("[data-reset]", async (id, name) => {
  if (!(await confirmDialog(t("admin.confirmReset", { name }), t("admin.reset")))) return;
  const { password } = await api("POST /api/admin/players/{id}/password", { id });
  showSecret(t("admin.newPassword", { name }), password);
});

onSubmit("#invite", async (data) => {
  const body = { uses: Number(data.get("uses")), days: Number(data.get("days")) };
  const { link } = await api("POST /api/admin/invitations", { body });
  showSecret(t("admin.yourLink"), link).addEventListener("close", () => refresh());
});

onClick("[data-withdraw]", async ({ dataset: { withdraw: id = "" } }) => {
  if (!(await confirmDialog(t("admin.confirmWithdraw"), t("account.revoke")))) return;
  await actAndRefresh("DELETE /api/admin/invitations/{id}", { id });
});
