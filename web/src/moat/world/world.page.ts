import { poll } from "../../api/client.ts";
import { find, onClick } from "../../ui/dom.ts";
import { attempt } from "../../ui/feedback.ts";
import { refresh } from "../../ui/refresh.ts";
import { recallChoices, rememberChoices, startSolo, toSolo } from "../solo.ts";

const REFRESH_MS = 15_000;

/** The size is the one last chosen, here or on the home page. */
function showSize(): void {
  const select = document.querySelector<HTMLSelectElement>("#size");
  if (!select) return;
  const { size } = recallChoices();
  if ([...select.options].some(({ value }) => value === size)) select.value = size;
  const withOthers = find("#with-others", HTMLAnchorElement);
  const query = new URLSearchParams(withOthers.search);
  query.set("size", select.value);
  withOthers.search = `${query}`;
}

showSize();
poll(REFRESH_MS, () => refresh().then(showSize));
document.addEventListener("change", () => {
  rememberChoices({ ...recallChoices(), size: find("#size", HTMLSelectElement).value });
  showSize();
});

onClick("[data-solo]", (button) => {
  const { race, opponents } = toSolo(recallChoices());
  const size = Number(find("#size", HTMLSelectElement).value);
  return attempt(() => startSolo({ race, opponents, size, tile: Number(button.dataset.solo) }));
});

// Choosing a tile keeps the page where it is.
find(".world-map").addEventListener("click", async (event) => {
  const tile = (event.target as Element).closest("a");
  if (!tile || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  await refresh(tile.href);
  showSize();
  find("#chosen").scrollIntoView({ block: "nearest" });
});
