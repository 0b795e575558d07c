import { send } from "../ui/api.ts";
import { boot } from "../ui/dom.ts";
import { onSubmit } from "../ui/feedback.ts";

// A private server shows no form to those whom it has not invited.
const form = document.querySelector<HTMLFormElement>("#login");
if (form) {
  onSubmit(form, async (fields) => {
    await send("POST", form.action, Object.fromEntries(fields));
    location.replace(boot<string>());
  });
}
