// Each step visited is an entry of the browser's history, which holds how many came before it.

import { goTo, isLeaving, setLeaving } from "../../ui/navigation.ts";

/** A browser that has forgotten the first step's entry does not go back, and says nothing. */
const rewindMs = 500;

const depth = (): number => history.state?.depth ?? 0;

export function pushStep(step: string): void {
  history.pushState({ depth: depth() + 1 }, "", `#${step}`);
}

export function replaceStep(step: string): void {
  history.replaceState(history.state, "", `#${step}`);
}

/** Opens a page in place of all the steps. Each would lead to it again, and Back would seem not to work. */
export function leaveSteps(address: string): void {
  if (isLeaving()) return;
  const leave = () => goTo(address, { replace: true });
  if (depth() === 0) {
    leave();
    return;
  }
  setLeaving(true);
  const timer = setTimeout(leave, rewindMs);
  const onRewound = () => {
    clearTimeout(timer);
    leave();
  };
  addEventListener("popstate", onRewound, { once: true });
  history.go(-depth());
}
