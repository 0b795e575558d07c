import { send } from "../ui/api.ts";
import { boot, find } from "../ui/dom.ts";
import { onSubmit } from "../ui/feedback.ts";

const form = find("#login", HTMLFormElement);
onSubmit(form, async (fields) => {
  await send("POST", form.action, Object.fromEntries(fields));
  location.replace(boot<string>());
});
