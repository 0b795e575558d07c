import { api } from "../../api/client.ts";
import { h, onClick } from "../../ui/dom.ts";
import { attempt, confirmDialog, onSubmit, openForm, textOf } from "../../ui/feedback.ts";
import { type Choice, dropdown, field } from "../../ui/fields.ts";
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
  const lengths: Choice<number>[] = [
    [1, t("admin.hours", { count: 1 })],
    ...[1, 7, 30].map((count): Choice<number> => [24 * count, t("admin.days", { count })]),
    [0, t("admin.untilLifted")],
  ];
  const fields = [
    h("p", null, t("admin.confirmBan", { name })),
    field(t("admin.reason"), h("input", { name: "reason", maxlength: 300 }), t("admin.reasonHint")),
    field(t("admin.length"), dropdown({ name: "hours" }, lengths, 24)),
  ];
  openForm(t("admin.ban"), fields, h("button", { class: "primary" }, t("admin.ban")), async (data) => {
    const body = { reason: textOf(data, "reason"), hours: Number(data.get("hours")) };
    await api("PUT /api/admin/players/{id}/ban", { id, body });
    await refresh();
  });
});

onPlayer("[data-rename]", async (id, name) => {
  const input = h("input", { name: "name", value: name, required: true, autocomplete: "off" });
  const fields = field(t("common.name"), input, t("admin.renameHint"));
  openForm(t("admin.rename"), fields, h("button", { class: "primary" }, t("admin.rename")), async (data) => {
    await api("PUT /api/admin/players/{id}/name", { id, body: { name: textOf(data, "name") } });
    await refresh();
  });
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
