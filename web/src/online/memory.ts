/** What the tabs of one browser have already dealt with. Without storage, each decides for itself. */

export function isDealtWith(kind: string, id: string): boolean {
  try {
    return localStorage.getItem(`rejeu.${kind}`) === id;
  } catch {
    return false;
  }
}

export function markDealtWith(kind: string, id: string): void {
  try {
    localStorage.setItem(`rejeu.${kind}`, id);
  } catch {
    // Storage is full or forbidden.
  }
}
