import { builtCells, siteRefusals } from "../../controls/ground_checks.ts";
import type { Piece } from "../../piece.ts";
import type { Point } from "../../render/camera.ts";
import type { World } from "../../world.ts";
import { construct, send, WORKERS } from "../advice.ts";
import { apart, middleOf, own, tasksOf } from "../facts.ts";
import { isCut, type Pass } from "../pass.ts";
import { type Advice, lost, type Situation, wait } from "../step.ts";
import { plotAround, row } from "../terrain.ts";

/** A click that is off lands within this many cells of its aim. */
const SLIP_CELLS = 1.5;

/** Where a gate would lead through the rampart. A crooked one may be thicker than a gate, so the safest place is taken. */
function gateway(world: World, pass: Pass): Point | undefined {
  const { ground } = world;
  const built = builtCells(world, true);
  const opens = (middle: Point) => {
    const cells = plotAround(world, "gate", middle);
    if (siteRefusals(world, cells, built, true).some(Boolean)) return false;
    const plot = cells.map((cell) => ground.index(...cell));
    const altitude = ground.altitude.slice();
    for (const index of plot) altitude[index] = ground.original[index];
    const spanned = plot.filter((index) => ground.rise(index) !== 0).length;
    return spanned >= world.value("gate.footprint") && !isCut(world, { passesGates: true, altitude });
  };
  const places = pass.rows
    .flatMap((y) => row(pass.from + 1, pass.to - 1, y))
    .filter((cell) => ground.rise(ground.index(...cell)) !== 0)
    .map(middleOf);
  const good = places.filter(opens);
  const risk = (place: Point) =>
    places.filter((near) => !good.includes(near) && apart(near, place) <= SLIP_CELLS).length;
  const offCentre = ({ x }: Point) => Math.abs(x - (pass.from + pass.to + 1) / 2);
  return good.sort((a, b) => risk(a) - risk(b) || offCentre(a) - offCentre(b))[0];
}

/** Has the rampart lowered where it stands in front of a gate, or behind it. */
function clearWay(now: Situation, gate: Piece): Advice {
  const { ground } = now.world;
  if (tasksOf(own(now, "worker"), "dig").length > 0) return wait("wait.digging", gate);
  const [x, y] = [Math.floor(gate.x), Math.floor(gate.y)];
  const cells = [y + 2, y - 2, y + 3, y - 3]
    .map((line) => row(x - 1, x + 1, line))
    .find((cells) => cells.every((cell) => ground.rise(ground.index(...cell)) > 1));
  return cells
    ? send(now, WORKERS, { text: "rampart.thick", command: "dig", cells, at: middleOf(cells[1]) })
    : lost("gate");
}

/** Leads to a way through the rampart that only the learner can take. */
export function openGate(now: Situation, pass: Pass): Advice {
  const gate = own(now, "gate").find(({ state }) => !state.site);
  if (gate) return clearWay(now, gate);
  const plot = gateway(now.world, pass);
  return plot || own(now, "gate").length > 0 ? construct(now, "gate", "rampart.gate", plot, WORKERS) : lost("gate");
}
