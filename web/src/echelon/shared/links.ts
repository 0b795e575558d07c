// Links to the pages of a career's riders and teams, from any of its pages.

import { boot, type Child, h, type Markup } from "../../ui/dom.ts";

const career = boot<{ id: string }>().id;

export const officeAddress = (page: string): string => `/echelon/${career}/career#${page}`;

export function riderLink({ id, name }: { id: number; name: string }): Markup {
  return h("a", { class: "name-link", href: officeAddress(`rider/${id}`) }, h("bdi", null, name));
}

export function teamLink(team: number, content: Child): Markup {
  return h("a", { class: "name-link", href: officeAddress(`team/${team}`) }, content);
}
