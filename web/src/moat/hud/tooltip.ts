import { type Attributes, type Child, h, type Markup } from "../../ui/dom.ts";
import { create, render } from "../../ui/render.ts";
import { type Action, legendOf } from "../controls/keymap.ts";

const GAP_PIXELS = 8;
const REFRESH_MS = 200;

export const tooltip = create(h("div", { class: "tooltip panel", id: "tooltip", role: "tooltip", hidden: true }));
let timer: ReturnType<typeof setInterval> | undefined;

/** Gives the listeners that show `content` at once while an element is hovered or focused, and keep it fresh. */
export function withTooltip(content: () => Child): Attributes {
  const ontooltip = ({ currentTarget }: { currentTarget: HTMLElement }) => {
    render(tooltip, content()).hidden = false;
    placeBeside(currentTarget);
  };
  return { onpointerenter: show, onfocus: show, onpointerleave: hide, onblur: hide, ontooltip };
}

function show({ currentTarget }: { currentTarget: HTMLElement }): void {
  // An event reaches the element's latest listener, and so its latest content.
  const update = () =>
    currentTarget.isConnected ? currentTarget.dispatchEvent(new Event("tooltip")) : hide({ currentTarget });
  clearInterval(timer);
  timer = setInterval(update, REFRESH_MS);
  currentTarget.setAttribute("aria-describedby", tooltip.id);
  update();
}

function hide({ currentTarget }: { currentTarget: HTMLElement }): void {
  clearInterval(timer);
  tooltip.hidden = true;
  currentTarget.removeAttribute("aria-describedby");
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

export function tooltipTitle(title: string, action?: Action): Markup {
  return h("p", { class: "tooltip-title" }, h("b", null, title), action && h("kbd", null, legendOf(action)));
}

/** A button with a picture for a face, whose tooltip gives its name and its key. */
export function iconButton(
  label: string,
  face: Child,
  { action, help, ...attributes }: Attributes & { action?: Action; help?: string },
  more?: Child,
): Markup {
  const listeners = withTooltip(() => [tooltipTitle(label, action), help && h("p", null, help), more]);
  return h("button", { class: "tile", "aria-label": label, ...attributes, ...listeners }, face);
}
