import { recallChoices, startSolo, toSolo } from "../home/solo.ts";
import { find, onClick } from "../ui/dom.ts";
import { attempt } from "../ui/feedback.ts";
import { showLocalTimes } from "../ui/i18n.ts";

onClick("[data-solo]", (button) => {
  const { race, opponents } = toSolo(recallChoices());
  return attempt(() => startSolo({ race, opponents, tile: Number(button.dataset.solo) }));
});

// Choosing a tile keeps the page where it is.
let latest: HTMLAnchorElement | undefined;
find(".world-map").addEventListener("click", async (event) => {
  const tile = (event.target as Element).closest("a");
  if (!tile || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  latest = tile;
  const html = await fetch(tile.href).then((reply) => reply.text(), String);
  const story = new DOMParser().parseFromString(html, "text/html").querySelector<HTMLElement>("#chosen");
  if (tile !== latest) return;
  if (!story) return location.assign(tile.href);
  find("#chosen").replaceWith(story);
  showLocalTimes(story);
  find(".tile[aria-current]").removeAttribute("aria-current");
  tile.ariaCurrent = "true";
  history.replaceState(null, "", tile.href);
  story.scrollIntoView({ block: "nearest" });
});
