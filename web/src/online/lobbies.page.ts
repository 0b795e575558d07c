import { api, me, poll } from "../api/client.ts";
import { boot, find, h, type Markup } from "../ui/dom.ts";
import { onSubmit } from "../ui/feedback.ts";
import { t } from "../ui/i18n.ts";
import { goTo } from "../ui/navigation.ts";
import { render } from "../ui/render.ts";
import { act, callOrLeaveFirst } from "./actions.ts";
import { button, layoutName, sizeName, takenSides } from "./parts.ts";
import { observes, type Room } from "./state.ts";

const REFRESH_MS = 3000;

const form = find("#new-lobby", HTMLFormElement);
const asked = new URLSearchParams(location.search);
for (const option of form.querySelectorAll<HTMLOptionElement>("[name=size] option")) {
  if (option.value === asked.get("size")) option.selected = true;
}
const askedTile = asked.get("tile");
const tile = askedTile && /^(1?\d|2[0-4])$/.test(askedTile) ? Number(askedTile) : undefined;
if (tile !== undefined) {
  render(find("#tile-note"), t("lobbies.forTile", { tile: t(`tile.${tile}`) })).hidden = false;
  for (const input of form.querySelectorAll<HTMLInputElement>("[name=layout]")) {
    input.checked = input.value.endsWith("/0");
    input.disabled = !input.checked;
  }
}

onSubmit("#new-lobby", async (data) => {
  const [sides, teams] = String(data.get("layout")).split("/").map(Number);
  const options = { sides, teams, tile, size: Number(data.get("size")), public: data.get("audience") === "public" };
  const lobby = await callOrLeaveFirst("POST /api/lobbies", { body: options });
  if (lobby) goTo(`/lobbies/${lobby.id}`);
});

function show(rooms: Room[]): void {
  render(
    find("#rooms"),
    rooms.length > 0 ? h("ul", { class: "list" }, rooms.map(line)) : h("p", { class: "empty" }, t("lobbies.none")),
  );
}

function line(room: Room): Markup {
  const page = `/lobbies/${room.id}`;
  const taken = takenSides(room);
  const details = [layoutName(room), sizeName(room.options)];
  if (room.options.tile !== undefined) details.push(t(`tile.${room.options.tile}`));
  if (room.members.some(observes)) details.push(t("lobby.observed"));
  const join = async () => (await act("POST /api/lobbies/{id}/seat", { id: room.id })) && goTo(page);
  const mine = room.members.some(({ id }) => id === me()?.id);
  return h(
    "li",
    { key: room.id },
    h(
      "div",
      { class: "grow who" },
      h("a", { class: "player-name", href: page }, t("lobby.title", { name: room.members[0].name })),
      h("span", { class: "muted" }, details.join(" · ")),
    ),
    h(
      "span",
      { class: "pips small", "aria-hidden": true },
      taken.map((lit) => h("span", { class: lit && "lit" })),
    ),
    h("span", { class: "number muted" }, `${taken.filter(Boolean).length}/${taken.length}`),
    room.open && !mine
      ? button(`join-${room.id}`, t("lobby.join"), join, "primary small")
      : h("span", { class: "badge" }, t(mine ? "lobbies.yours" : "lobbies.full")),
  );
}

show(boot<Room[]>());
poll(REFRESH_MS, async () => show(await api("GET /api/lobbies")));
