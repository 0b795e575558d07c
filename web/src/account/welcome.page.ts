import { api, ensureGuest } from "../ui/api.ts";
import { boot, find } from "../ui/dom.ts";
import { onSubmit } from "../ui/feedback.ts";

const form = find("#welcome", HTMLFormElement);
onSubmit(form, async () => {
  await ensureGuest();
  // A browser that refuses cookies fails here, instead of coming back for ever.
  await api("GET", "/api/me");
  location.replace(boot<string>() + location.hash);
});
form.requestSubmit();
