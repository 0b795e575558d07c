/** Redraws part of a page, and gives the focus back to the element with the same id. */
export function keepingFocus(redraw: () => void, fallback?: HTMLElement): void {
  const before = document.activeElement;
  redraw();
  if (!before || before.isConnected) return;
  const again = document.getElementById(before.id);
  (again?.matches(":not(:disabled)") ? again : fallback)?.focus({ preventScroll: true });
}
