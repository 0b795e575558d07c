// Drops the clicks and keys that the user cannot have meant, before any listener sees them.

import { CONTROLS, isActing, isHeld, notePressed, repeatsChange } from "./hold.ts";
import { isLeaving, setLeaving } from "./navigation.ts";

addEventListener(
  "click",
  (event) => {
    const control = event.target instanceof Element ? event.target.closest(CONTROLS) : null;
    if (!control) return;
    const isRepeat = repeatsChange(event, control);
    if (isRepeat || isHeld(control, event) || (isLeaving() && !control.matches("a"))) {
      event.preventDefault();
      event.stopImmediatePropagation();
    } else if (!isSubmitButton(control)) {
      notePressed(control);
      setTimeout(() => notePressed(undefined));
    }
  },
  true,
);

// A held Enter would press a button again and again, then whatever takes the focus next.
addEventListener(
  "keydown",
  (event) => {
    const presses = event.target instanceof Element && event.target.matches(`${CONTROLS}, input`);
    if (event.repeat && event.key === "Enter" && presses) event.preventDefault();
  },
  true,
);

// For an action that opens a page by other means than `goTo`.
addEventListener("beforeunload", (event) => {
  if (isActing()) setLeaving(true);
  // A page with unsaved changes has asked, and the user may have chosen to stay.
  setTimeout(() => event.defaultPrevented && setLeaving(false));
});
addEventListener("pageshow", ({ persisted }) => persisted && setLeaving(false));

/** Its form's submission holds it instead. */
function isSubmitButton(control: Element): boolean {
  return control instanceof HTMLButtonElement && control.type === "submit" && control.form !== null;
}
