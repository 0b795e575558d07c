// Holds for a moment a control that comes where another was, so that it does not take the click meant for that one.

import { CONTROLS, DOUBLE_CLICK_MS, hold } from "./hold.ts";

/** Where pressing fast on changing buttons is the way to play. */
const RAPID = "[data-rapid], .hud";

interface Place {
  control: Element;
  label: string;
  box: DOMRect;
  /** When it was found to be gone. What takes the place may come a little later. */
  goneAt?: number;
}

/** A mouse aims at one place. A finger may come down anywhere, so on a touch screen every control is watched. */
let mouse: { x: number; y: number } | undefined;
let byTouch = matchMedia("(pointer: coarse)").matches;
let places: Place[] = [];

/** Without its figures, since a clock or a price that changes makes no other control. */
function labelOf(control: Element): string {
  return (control.ariaLabel ?? control.textContent).replace(/[\d\s.,:]+/g, "");
}

function placesOf(controls: (Element | null | undefined)[]): Place[] {
  return controls
    .filter((control): control is Element => !!control && !control.closest(RAPID))
    .map((control) => ({ control, label: labelOf(control), box: control.getBoundingClientRect() }))
    .filter(({ box }) => box.width > 0 && box.bottom > 0 && box.top < innerHeight);
}

function survey(): Place[] {
  if (byTouch) return placesOf([...(document.querySelector("dialog:modal") ?? document).querySelectorAll(CONTROLS)]);
  return placesOf([mouse && document.elementFromPoint(mouse.x, mouse.y)?.closest(CONTROLS)]);
}

function isSame(one: Place, other: Place): boolean {
  return one.control === other.control && one.label === other.label;
}

/** Says whether a press aimed at the first would now land on the second. */
function covers({ box: old }: Place, { box }: Place): boolean {
  const shared = (start: "left" | "top", end: "right" | "bottom") =>
    Math.max(0, Math.min(old[end], box[end]) - Math.max(old[start], box[start]));
  const smaller = Math.min(old.width * old.height, box.width * box.height);
  return !byTouch || shared("left", "right") * shared("top", "bottom") > smaller / 4;
}

function onChange(isOnlyText: boolean): void {
  const now = performance.now();
  const before = places.filter(({ goneAt = now }) => now - goneAt < DOUBLE_CLICK_MS);
  if (!byTouch && before.length === 0) return;
  const after = survey();
  const stays = (old: Place, place: Place) => isSame(old, place) && covers(old, place);
  const gone = before.filter((old) => !after.some((place) => stays(old, place)));
  const arrived = after.filter((place) => !before.some((old) => stays(old, place)));
  for (const place of arrived) {
    // Text that changes, as a clock's does, moves nothing: what has moved then was scrolled.
    const replaces = (old: Place) => covers(old, place) && (!isOnlyText || old.control === place.control);
    if (gone.some(replaces)) setTimeout(hold(place.control, { pointerOnly: true }), DOUBLE_CLICK_MS);
  }
  const vacant = gone.filter((old) => !after.some((place) => covers(old, place)));
  places = [...after, ...vacant.map((old) => ({ goneAt: now, ...old }))];
}

function onPointer({ pointerType, clientX, clientY, target }: PointerEvent): void {
  byTouch = pointerType === "touch";
  mouse = { x: clientX, y: clientY };
  if (byTouch) return;
  const control = target instanceof Element ? target.closest(CONTROLS) : null;
  const isAround = ({ box }: Place) =>
    clientX >= box.left && clientX <= box.right && clientY >= box.top && clientY <= box.bottom;
  places = control ? placesOf([control]) : places.filter(isAround);
}

function onScroll(): void {
  places = survey();
}

addEventListener("pointermove", onPointer, true);
addEventListener("pointerdown", onPointer, true);
addEventListener("scroll", onScroll, { capture: true, passive: true });
addEventListener("resize", onScroll);
new MutationObserver((changes) => {
  const isRapid = ({ target }: MutationRecord) =>
    (target instanceof Element ? target : target.parentElement)?.closest(RAPID);
  if (!changes.every(isRapid)) onChange(changes.every(({ type }) => type === "characterData"));
}).observe(document.body, {
  subtree: true,
  childList: true,
  characterData: true,
  attributeFilter: ["hidden", "open", "class"],
});
onScroll();
