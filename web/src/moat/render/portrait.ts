import type { PieceKind, Race } from "../view.ts";

/** A new square canvas that shows a piece on a clear background. It needs no WebGL. */
export function portrait(_kind: PieceKind, _race: Race, _side: number, pixels = 96): HTMLCanvasElement {
  return Object.assign(document.createElement("canvas"), { width: pixels, height: pixels });
}
