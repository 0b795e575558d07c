import type { Place } from "./moat.ts";

/** What a learner sees of a lesson. */
export interface Sight {
  state: "asking" | "waiting" | "lost" | "done";
  /** The first line of the panel, and the key that it names. */
  task: string;
  key?: string;
  /** The pixels under the arrow and of the marked cells, and the width of a cell. */
  target?: Place;
  marks: Place[];
  cell: number;
  /** The middle of the glowing button, and of "Show me" while it is offered. */
  glowing?: Place;
  showMe?: Place;
  /** What is off the screen, or under a panel. */
  covered: string[];
}

/** Runs in the page, once the camera has had two frames to move. */
export async function see(): Promise<Sight> {
  const { camera, marks, world } = globalThis.moat.game;
  globalThis.moat.game.emit("refresh");
  for (let frame = 0; frame < 2; frame++) await new Promise(requestAnimationFrame);
  const arrow = document.querySelector<HTMLElement>(".coach-arrow");
  const panels = [...document.querySelectorAll(".hud .panel, .hud button, .hud .alert")];
  const covered = [];
  const check = (name: string, { left, top, right, bottom }) => {
    if (left < 0 || top < 0 || right > innerWidth || bottom > innerHeight) covered.push(`${name} is off the screen`);
    for (const panel of panels.filter((panel) => !panel.closest(".tooltip"))) {
      const box = panel.getBoundingClientRect();
      if (left < box.right && right > box.left && top < box.bottom && bottom > box.top)
        covered.push(`${name} is under ${panel.className}`);
    }
  };
  const cell = camera.pixelsPerCell();
  const checkPlace = (name: string, [x, y]: Place) =>
    check(name, { left: x - cell, top: y - cell, right: x + cell, bottom: y + cell });
  const marked = marks.guide.map(([x, y]) => {
    const index = world.ground.index(x, y);
    const pixel = camera.project(
      x + 0.5,
      y + 0.5,
      Math.max(world.ground.original[index], world.ground.altitude[index]) / 2,
    );
    return [pixel.x, pixel.y];
  });
  for (const pixel of marked) checkPlace("a marked cell", pixel);
  let target: Place | undefined;
  if (!arrow.hidden) {
    const { x, y } = arrow.getBoundingClientRect();
    target = [x, y + 4 * Number.parseFloat(getComputedStyle(arrow).fontSize)];
    check("the arrow", arrow.firstElementChild.getBoundingClientRect());
    checkPlace("the arrow's target", target);
    if (Math.abs(Number.parseFloat(arrow.style.rotate)) > 0.01) covered.push("the arrow is not over its target");
  }
  const middleOf = (selector: string): Place | undefined => {
    const box = document.querySelector(selector)?.getBoundingClientRect();
    return box?.width ? [box.x + box.width / 2, box.y + box.height / 2] : undefined;
  };
  const line = document.querySelector(".speech p");
  const state = document.querySelector<HTMLElement>(".coach").dataset.state as Sight["state"];
  return {
    state,
    task: line.textContent,
    key: line.querySelector("kbd")?.textContent,
    target,
    marks: marked,
    cell,
    glowing: middleOf(".coached"),
    showMe: middleOf(".coach .show"),
    covered,
  };
}
