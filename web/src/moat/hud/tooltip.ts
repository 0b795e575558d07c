import { type Attributes, type Child, fill, h } from "../../ui/dom.ts";
import { type Action, legendOf } from "../controls/keymap.ts";

const GAP_PIXELS = 8;
const REFRESH_MS = 200;

const tooltip = h("div", { class: "tooltip panel", id: "tooltip", role: "tooltip", hidden: true });
let timer: ReturnType<typeof setInterval> | undefined;

export function tooltipLayer(): HTMLElement {
  return tooltip;
}

/** Shows `content` at once while the element is hovered or focused, and keeps it fresh. */
export function withTooltip<Target extends HTMLElement>(element: Target, content: () => Child): Target {
  const hide = () => {
    clearInterval(timer);
    tooltip.hidden = true;
    element.removeAttribute("aria-describedby");
  };
  const refresh = () => {
    if (!element.isConnected) return hide();
    fill(tooltip, content()).hidden = false;
    placeBeside(element);
  };
  const show = () => {
    clearInterval(timer);
    timer = setInterval(refresh, REFRESH_MS);
    element.setAttribute("aria-describedby", tooltip.id);
    refresh();
  };
  for (const event of ["pointerenter", "focus"]) element.addEventListener(event, show);
  for (const event of ["pointerleave", "blur"]) element.addEventListener(event, hide);
  return element;
}

/** Above or below the element's whole panel, so that it hides none of the other buttons. */
function placeBeside(element: HTMLElement): void {
  const own = element.getBoundingClientRect();
  const panel = (element.closest(".panel") ?? element).getBoundingClientRect();
  const left = own.left + own.width / 2 - tooltip.offsetWidth / 2;
  const top = own.top > innerHeight / 2 ? panel.top - tooltip.offsetHeight - GAP_PIXELS : panel.bottom + GAP_PIXELS;
  tooltip.style.left = `${Math.max(GAP_PIXELS, Math.min(left, innerWidth - tooltip.offsetWidth - GAP_PIXELS))}px`;
  tooltip.style.top = `${top}px`;
}

export function tooltipTitle(title: string, action?: Action): HTMLElement {
  return h("p", { class: "tooltip-title" }, h("b", null, title), action && h("kbd", null, legendOf(action)));
}

/** A button with a picture for a face, whose tooltip gives its name and its key. */
export function iconButton(
  label: string,
  face: Child,
  { action, help, ...attributes }: Attributes & { action?: Action; help?: string },
): HTMLButtonElement {
  const button = h("button", { class: "tile", "aria-label": label, ...attributes }, face);
  return withTooltip(button, () => [tooltipTitle(button.ariaLabel ?? label, action), help && h("p", null, help)]);
}
