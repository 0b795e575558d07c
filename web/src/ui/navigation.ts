/** A page that is still here after this long was not left: its load was stopped, or gave a download. */
const LEAVING_MS = 15_000;

let leftAt = Number.NEGATIVE_INFINITY;

/** Opens another page. Until it comes, this one takes no more clicks or submissions. */
export function goTo(address: string, { replace = false } = {}): void {
  setLeaving(true);
  if (replace) location.replace(address);
  else location.assign(address);
}

/** Loads the page anew, and until then takes no more clicks or submissions. */
export function reload(): void {
  setLeaving(true);
  location.reload();
}

export function setLeaving(leaving: boolean): void {
  leftAt = leaving ? performance.now() : Number.NEGATIVE_INFINITY;
}

export function isLeaving(): boolean {
  return performance.now() - leftAt < LEAVING_MS;
}

/** The address of the page that signs in or up, and then comes back here. */
export function signInAddress(page: "/signin" | "/signup" = "/signin"): string {
  return `${page}?next=${encodeURIComponent(location.pathname + location.search + location.hash)}`;
}
