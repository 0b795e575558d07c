import type { Target } from "../match/connection.ts";
import { boot, find } from "../ui/dom.ts";
import { t } from "../ui/i18n.ts";
import { Keyboard } from "./controls/keyboard.ts";
import { Pointer } from "./controls/pointer.ts";
import { cursorOf, overlayOf } from "./controls/scene.ts";
import { enableScrolling } from "./controls/scrolling.ts";
import { enableTouch } from "./controls/touch.ts";
import { Game } from "./game.ts";
import { hud } from "./hud/hud.ts";
import { Notices } from "./hud/notices.ts";
import { Link } from "./link.ts";
import type { Player } from "./player.ts";
import { pixelOf } from "./render/picking.ts";
import { NoWebGL2Error, Renderer } from "./render/renderer.ts";
import { recallSeat, rememberSeat } from "./seat_memory.ts";
import { followSettings, reducesMotion, settings } from "./settings.ts";
import { enableSoundscape } from "./sound/soundscape.ts";
import { rememberViewpoint } from "./viewpoint.ts";
import { warmUp } from "./warm_up.ts";

/** Clocks keep counting while no view comes. */
const IDLE_REFRESH_MS = 250;
/** A still map behind a dialog is drawn this seldom, to save power. */
const COVERED_FRAME_MS = 2000;

const { players, ...target } = boot<Target & { players: Player[] }>();
const root = find(".match");
const canvas = find(".battlefield", HTMLCanvasElement);
const notices = new Notices(find(".notices"), find(".banner"));

try {
  connect(new Renderer(canvas));
} catch (error) {
  if (!(error instanceof NoWebGL2Error)) throw error;
  notices.cover(t("moat.noWebGL2"));
}

function connect(renderer: Renderer): void {
  const query = new URLSearchParams(location.search);
  const whole = (name: string) => (/^-?\d{1,9}$/.test(query.get(name) ?? "") ? Number(query.get(name)) : undefined);
  const seat = target.kind === "match" ? recallSeat(target.id) : undefined;
  const link = new Link({ ...target, tick: whole("t"), side: whole("side"), seat });
  link.on("table", () => link.role === "player" && rememberSeat(target.id, link.seatNumber));
  renderer.quality = settings.quality;
  renderer.prepare();
  let game: Game | undefined;
  notices.follow(link);
  link.on("view", (view) => {
    if (game || !view.opening) return;
    game = new Game(link, { ...view, opening: view.opening }, players);
    start(game, renderer);
    rememberViewpoint(game, whole("x"), whole("y"));
    if (link.role === "replay") holdMoment(link, whole("t"));
  });
  link.on("end", () => game ?? location.reload());
  // A page kept for the Back button would hold the seat, and come back with a closed socket.
  addEventListener("pagehide", () => link.connection.close());
  addEventListener("pageshow", (event) => event.persisted && location.reload());
}

/** A link to a moment opens paused on it, however long the page took to start. */
function holdMoment(link: Link, tick: number | undefined): void {
  if (tick === undefined) return;
  link.request({ type: "pause" });
  link.request({ type: "seek", tick: Math.max(0, tick) });
}

function start(game: Game, renderer: Renderer): void {
  const { world, camera, link } = game;
  const refresh = () => game.emit("refresh");
  const keyboard = new Keyboard(game);
  enableScrolling(game, keyboard, canvas);
  const pointer = new Pointer(game, canvas);
  enableTouch(game, pointer, canvas);
  enableSoundscape(game);
  root.append(hud(game, keyboard, pointer));
  root.addEventListener("contextmenu", (event) => event.preventDefault());
  renderer.onContextChange = (lost) => notices.warn("graphics", lost ? t("moat.notice.graphics") : undefined);
  followSettings(() => {
    renderer.quality = settings.quality;
    renderer.reducedMotion = reducesMotion();
    root.style.setProperty("--scale", String(settings.scale / 100));
    document.body.classList.toggle("still", reducesMotion());
    refresh();
  });
  for (const event of ["table", "playback", "state"] as const) link.on(event, refresh);
  setInterval(refresh, IDLE_REFRESH_MS);

  let paintedAt = 0;
  const frame = () => {
    if (link.connection.state === "closed") return;
    requestAnimationFrame(frame);
    const now = performance.now();
    world.advance(now);
    game.emit("frame", now);
    const cursor = cursorOf(game, pointer.aim);
    if (canvas.dataset.cursor !== cursor) canvas.dataset.cursor = cursor;
    const covered = (link.paused || world.outcome) && document.querySelector("dialog[open]:not(.see-through)");
    if (covered && now - paintedAt < COVERED_FRAME_MS) return;
    const painted = renderer.draw(world, camera, overlayOf(game, pointer.aim), now);
    if (!painted) return;
    paintedAt = now;
    game.emit("painted", now);
  };
  frame();
  notices.uncover();
  warmUp(game);
  // For the console and for browser tests. It holds nothing that the player was not sent.
  Object.assign(globalThis, { moat: { game, renderer, pixelOf, overlay: () => overlayOf(game, pointer.aim) } });
}
