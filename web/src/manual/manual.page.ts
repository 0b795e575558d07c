import { portrait } from "../moat/render/portrait.ts";
import type { PieceKind } from "../moat/view.ts";

for (const frame of document.querySelectorAll<HTMLElement>(".portrait")) {
  frame.append(portrait(frame.dataset.kind as PieceKind, "humans", 0));
}
