// Keeps a control from acting twice. A held control is `aria-disabled`, which unlike `disabled` lets it keep the focus,
// and clicks.global.ts drops its clicks.

/** The usual limit of a double click. */
export const DOUBLE_CLICK_MS = 500;
export const CONTROLS = "button, a[href], [role=button]";
/** Marks a control of which each press counts, such as one that moves a row by one place. */
const REPEATS = "[data-repeats]";

const holds = new WeakMap<Element, Set<{ pointerOnly: boolean }>>();
/** The control whose click is being handled. */
let pressed: Element | undefined;
let writes = 0;
let writesAtLastClick = 0;
let actions = 0;

export function isHeld(control: Element, click: MouseEvent): boolean {
  // A click by keyboard has no count.
  return [...(holds.get(control) ?? [])].some(({ pointerOnly }) => !pointerOnly || click.detail > 0);
}

/** Says whether a click or a submission is still being carried out. */
export function isActing(): boolean {
  return actions > 0;
}

/** Holds a control until the function returned is called. */
export function hold(control: Element, { pointerOnly = false } = {}): () => void {
  const [all, one] = [holds.get(control) ?? new Set<{ pointerOnly: boolean }>(), { pointerOnly }];
  holds.set(control, all.add(one));
  control.setAttribute("aria-disabled", "true");
  return () => {
    all.delete(one);
    if (all.size === 0) control.removeAttribute("aria-disabled");
  };
}

/** Says whether a click is the second half of a double click, however slow, whose first half changed something. */
export function repeatsChange({ detail }: MouseEvent, control: Element): boolean {
  const repeats = detail === 2 && writes !== writesAtLastClick && !control.matches(REPEATS);
  writesAtLastClick = writes;
  return repeats;
}

export function notePressed(control: Element | undefined): void {
  pressed = control?.matches(REPEATS) ? undefined : control;
}

/** Holds the control that was just pressed, if any, while a change is on its way and for the length of a double click. */
export function holdPressed<T>(change: Promise<T>): Promise<T> {
  writes++;
  if (pressed) setTimeout(hold(pressed), DOUBLE_CLICK_MS);
  holdWhile(pressed, change);
  return change;
}

/** Holds a control while its listener's result is pending. One that changed something is held for a double click at least. */
export function holdWhile(control: unknown, result: unknown): void {
  if (!(result instanceof Promise) || !(control instanceof Element)) return;
  if (!control.matches(CONTROLS) || control.matches(REPEATS)) return;
  const finish = begin([control]);
  result.then(finish, finish);
}

/** Holds a form's buttons while it is submitted. Typing frees them at once, for the next line of a chat. */
export async function holdForm(form: HTMLFormElement, submit: () => Promise<unknown>): Promise<void> {
  const finish = begin([...form.querySelectorAll("button")].filter(({ type }) => type === "submit"));
  const typed = new Promise((resolve) => form.addEventListener("input", resolve, { once: true }));
  try {
    await submit();
  } finally {
    void typed.then(finish());
  }
}

/** Gives the function that ends an action, which in turn gives one that frees its controls early. */
function begin(controls: Element[]): () => () => void {
  const [began, writesBefore, releases] = [performance.now(), writes, controls.map((control) => hold(control))];
  const release = () => {
    for (const each of releases) each();
  };
  actions++;
  return () => {
    // What follows a call, such as opening a page, still counts as its action.
    setTimeout(() => actions--);
    const restMs = writes === writesBefore ? 0 : began + DOUBLE_CLICK_MS - performance.now();
    if (restMs > 0) setTimeout(release, restMs);
    else release();
    return release;
  };
}
