import "./activate.ts";
import { api } from "../ui/api.ts";
import { find } from "../ui/dom.ts";
import { onSubmit } from "../ui/feedback.ts";

onSubmit(find("#import", HTMLFormElement), async (fields) => {
  const file = fields.get("file") as File;
  const address = `/api/admin/tunings/import?name=${encodeURIComponent(file.name)}`;
  const { number } = await api<{ number: number }>("POST", address, file);
  location.assign(`/admin/tunings/${number}`);
});
