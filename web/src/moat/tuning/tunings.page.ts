import { api } from "../../api/client.ts";
import { goTo } from "../../ui/navigation.ts";
import "./activate.ts";
import { onSubmit } from "../../ui/feedback.ts";

onSubmit("#import", async (fields) => {
  const file = fields.get("file") as File;
  const { number } = await api("POST /api/admin/tunings/import", { name: file.name, body: file });
  goTo(`/admin/tunings/${number}`);
});
