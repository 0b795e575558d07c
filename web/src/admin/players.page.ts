import { showSecret } from "../account/secret.ts";
import { api } from "../ui/api.ts";
import { onClick } from "../ui/dom.ts";
import { attempt, confirmDialog, onSubmit } from "../ui/feedback.ts";
import { t } from "../ui/i18n.ts";

function onPlayer(selector: string, act: (address: string, name: string) => Promise<void>): void {
  onClick(selector, (button) => {
    const { id, name = "" } = button.closest("li")?.dataset ?? {};
    return attempt(() => act(`/api/admin/players/${id}`, name));
  });
}

onPlayer("[data-ban]", async (address, name) => {
  if (!(await confirmDialog(t("admin.confirmBan", { name }), t("admin.ban")))) return;
  await api("PUT", `${address}/ban`);
  location.reload();
});

onPlayer("[data-unban]", async (address) => {
  await api("DELETE", `${address}/ban`);
  location.reload();
});

onPlayer("[data-reset]", async (address, name) => {
  if (!(await confirmDialog(t("admin.confirmReset", { name }), t("admin.reset")))) return;
  const { password } = await api<{ password: string }>("POST", `${address}/password`);
  showSecret(t("admin.newPassword", { name }), password);
});

const invite = document.querySelector<HTMLFormElement>("#invite");
if (invite) {
  onSubmit(invite, async (fields) => {
    const terms = { uses: Number(fields.get("uses")), days: Number(fields.get("days")) };
    const { link } = await api<{ link: string }>("POST", "/api/admin/invitations", terms);
    showSecret(t("admin.yourLink"), link).addEventListener("close", () => location.reload());
  });
}

onClick("[data-withdraw]", (button) =>
  attempt(() => api("DELETE", `/api/admin/invitations/${button.dataset.withdraw}`).then(() => location.reload())),
);
