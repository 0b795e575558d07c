import { h } from "../../ui/dom.ts";
import { render } from "../../ui/render.ts";
import { Camera } from "../render/camera.ts";
import { pieceAt } from "../render/picking.ts";
import { Renderer } from "../render/renderer.ts";
import { type Exhibit, ExhibitPlayer } from "./exhibit.ts";

const TIMED_FRAMES = 120;
const ZOOM_STEP = 1.15;
const ARROWS: Record<string, [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};
const ZOOMS: Record<string, number> = { "+": 1 / ZOOM_STEP, "-": ZOOM_STEP };

/** Plays an exhibit on a canvas that can be dragged and zoomed, with captions that follow it. */
export class Viewer {
  readonly renderer: Renderer;
  /** Called after each frame that is drawn. */
  onFrame: () => void = () => {};
  private player!: ExhibitPlayer;
  private camera!: Camera;
  private readonly scriptTimes: number[] = [];

  constructor(
    canvas: HTMLCanvasElement,
    private readonly captions: HTMLElement,
    exhibit: Exhibit,
  ) {
    this.renderer = new Renderer(canvas);
    this.open(exhibit);
    this.listen(canvas);
    const loop = (now: number) => {
      this.draw(now);
      requestAnimationFrame(loop);
    };
    requestAnimationFrame(loop);
  }

  /** The median, over the last frames, of the milliseconds spent placing and drawing the pieces. */
  get scriptTime(): number {
    return this.scriptTimes.toSorted((a, b) => a - b)[this.scriptTimes.length >> 1] ?? 0;
  }

  open(exhibit: Exhibit): void {
    this.player = new ExhibitPlayer(exhibit, performance.now());
    this.camera = new Camera(this.player.world);
    this.camera.distance = exhibit.distance;
    this.scriptTimes.length = 0;
    render(
      this.captions,
      exhibit.captions.map(({ text }) => h("li", {}, text)),
    );
  }

  private draw(now: number): void {
    const { player, camera, renderer } = this;
    // With reduced motion an exhibit is a still.
    if (!renderer.reducedMotion) player.playUntil(now);
    const start = performance.now();
    player.world.advance(now);
    const painted = renderer.draw(player.world, camera, player.exhibit.overlay, now);
    if (!painted) return;
    this.scriptTimes.push(performance.now() - start);
    if (this.scriptTimes.length > TIMED_FRAMES) this.scriptTimes.shift();
    player.exhibit.captions.forEach(({ x, y }, at) => {
      const pixel = camera.project(x, y);
      (this.captions.children[at] as HTMLElement).style.translate =
        `calc(${Math.round(pixel.x)}px - 50%) ${Math.round(pixel.y)}px`;
    });
    this.onFrame();
  }

  private listen(canvas: HTMLCanvasElement): void {
    canvas.addEventListener("pointerdown", (event) => canvas.setPointerCapture(event.pointerId));
    canvas.addEventListener("pointermove", (event) => {
      const { player, camera } = this;
      if (canvas.hasPointerCapture(event.pointerId)) camera.drag(event.movementX, event.movementY);
      else player.exhibit.overlay.hovered = pieceAt(player.world, camera, event.offsetX, event.offsetY)?.id;
    });
    const zoom = (event: WheelEvent) => {
      // Until the picture is clicked, the wheel scrolls the page.
      if (document.activeElement !== canvas) return;
      event.preventDefault();
      this.camera.zoom(ZOOM_STEP ** Math.sign(event.deltaY), { x: event.offsetX, y: event.offsetY });
    };
    canvas.addEventListener("wheel", zoom, { passive: false });
    canvas.addEventListener("keydown", (event) => {
      if (event.ctrlKey || event.metaKey || event.altKey) return;
      if (event.key in ARROWS) this.camera.scroll(...ARROWS[event.key], 0.05);
      else if (event.key in ZOOMS) this.camera.zoom(ZOOMS[event.key]);
      else return;
      event.preventDefault();
    });
  }
}
