import { portrait } from "../moat/render/portrait.ts";
import type { PieceKind } from "../moat/view.ts";
import { render } from "../ui/render.ts";

for (const frame of document.querySelectorAll<HTMLElement>(".portrait")) {
  render(frame, portrait(frame.dataset.kind as PieceKind, "humans", 0));
}
