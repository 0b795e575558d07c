import { find, onClick } from "../../ui/dom.ts";
import { attempt } from "../../ui/feedback.ts";
import { refresh } from "../../ui/refresh.ts";
import { recallChoices, startSolo, toSolo } from "../solo.ts";

onClick("[data-solo]", (button) => {
  const { race, opponents } = toSolo(recallChoices());
  return attempt(() => startSolo({ race, opponents, tile: Number(button.dataset.solo) }));
});

// Choosing a tile keeps the page where it is.

find(".world-map").addEventListener("click", async (event) => {
  const tile = (event.target as Element).closest("a");
  if (!tile || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  await refresh(tile.href);
  find("#chosen").scrollIntoView({ block: "nearest" });
});
