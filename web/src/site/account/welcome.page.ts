import { api, ensureGuest } from "../../api/client.ts";
import { boot, find } from "../../ui/dom.ts";
import { onSubmit } from "../../ui/feedback.ts";
import { goTo } from "../../ui/navigation.ts";

onSubmit("#welcome", async () => {
  await ensureGuest();
  // A browser that refuses cookies fails here, instead of coming back for ever.
  await api("GET /api/me");
  goTo(boot<string>() + location.hash, { replace: true });
});
find("#welcome", HTMLFormElement).requestSubmit();
