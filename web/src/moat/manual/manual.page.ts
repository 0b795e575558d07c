import { render } from "../../ui/render.ts";
import { portrait } from "../render/portrait.ts";
import type { PieceKind } from "../view.ts";

for (const frame of document.querySelectorAll<HTMLElement>(".portrait")) {
  render(frame, portrait(frame.dataset.kind as PieceKind, "humans", 0));
}
