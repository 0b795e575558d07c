import { send } from "../../api/client.ts";
import { boot } from "../../ui/dom.ts";
import { onSubmit, textOf } from "../../ui/feedback.ts";
import { goTo } from "../../ui/navigation.ts";

onSubmit("#login", async (data) => {
  const body = { name: textOf(data, "name"), password: textOf(data, "password") };
  // Only the form that signs up has this field.
  if (!data.has("invitation")) await send("POST /api/session", { body });
  else await send("POST /api/accounts", { body: { ...body, invitation: textOf(data, "invitation") } });
  // A redirection to this page hands on the fragment, which the server never sees.
  const next = boot<string>();
  goTo(next.includes("#") ? next : next + location.hash, { replace: true });
});
