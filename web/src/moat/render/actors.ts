import { lobs, works } from "../catalogue.ts";
import { isGate, leadsEastWest, standsOpen } from "../gates.ts";
import type { Piece } from "../piece.ts";
import { type BuildingKind, EVERYONE, isUnit, type UnitKind } from "../view.ts";
import { FOOTPRINTS, heightOf, isFigure, RADII, reclineOf } from "./dimensions.ts";
import type { Effects } from "./effects.ts";
import { Shape } from "./flat_shapes.ts";
import type { GroundEffects } from "./ground_effects.ts";
import { Instance, Look } from "./instance.ts";
import { ease } from "./noise.ts";
import { type Colour, mix, sideColour, TONES } from "./palette.ts";
import { Gear } from "./pieces/mesh.ts";
import { floorOf, footprintOf, raceOf } from "./placement.ts";
import { gearOf, pose, poseCatapult, poseDeath } from "./poses.ts";
import type { Moment, Scene } from "./scene.ts";

const TURN_RATE = 12;
const DOOR_RATE = 6;
const OPEN_DOOR = 1.5;
const FLASH_SECONDS = 0.18;
const COLLAPSE_SECONDS = 1.6;
/** In a larger selection only the hurt have a bar, or the bars would hide the army. */
const LARGE_SELECTION = 12;
const SHADE: Colour = 0x101828;
const ALLY: Colour = 0xffe27a;

/** What eases from frame to frame. */
interface Bearing {
  yaw: number;
  stride: number;
  settled: number;
  /** The angle of a gate's leaves. */
  door: number;
}

/** Puts the units and buildings that are on screen into the scene, with their rings and health bars. */
export class Actors {
  private readonly bearings = new WeakMap<Piece, Bearing>();
  private readonly instance = new Instance();

  constructor(
    private readonly scene: Scene,
    private readonly effects: Effects,
    private readonly groundEffects: GroundEffects,
  ) {}

  place(moment: Moment): void {
    const { world, camera } = moment;
    for (const piece of world.pieces.values()) {
      // The first test is loose, and spares looking up the ground under most of a large match.
      if (!camera.sees(piece.x, piece.y, camera.elevation, 20)) continue;
      const floor = floorOf(camera, piece);
      if (!camera.sees(piece.x, piece.y, floor + 1, piece.isUnit ? 2.5 : 8)) continue;
      if (isUnit(piece.kind)) this.placeUnit(moment, piece, piece.kind, floor);
      else this.placeBuilding(moment, piece, piece.kind, floor);
      this.label(moment, piece, floor);
    }
    for (const { piece, at } of world.deaths) this.placeRemains(moment, piece, world.time - at);
    this.placeLandmark(moment);
  }

  private bearingOf(piece: Piece): Bearing {
    let bearing = this.bearings.get(piece);
    if (!bearing) {
      bearing = { yaw: Math.PI / 2 - piece.heading, stride: 0, settled: builtShare(piece), door: 0 };
      this.bearings.set(piece, bearing);
    }
    return bearing;
  }

  private placeUnit(moment: Moment, piece: Piece, kind: UnitKind, floor: number): void {
    const { world, still } = moment;
    const { scene } = this;
    const race = raceOf(world, piece.side);
    const bearing = this.bearingOf(piece);
    const follow = Math.min(1, moment.elapsed * TURN_RATE);
    const turn = Math.PI / 2 - piece.heading - bearing.yaw;
    bearing.yaw += (turn - 2 * Math.PI * Math.round(turn / (2 * Math.PI))) * follow;
    bearing.stride += (Number(piece.moving && !still) - bearing.stride) * follow;
    if (bearing.stride < 0.01) bearing.stride = 0;

    const instance = this.instance.reset(piece.x, floor, piece.y, sideColour(piece.side));
    instance.yaw = bearing.yaw;
    instance.gear = gearOf(world, piece);
    instance.flash = still ? 0 : 0.55 * Math.max(0, 1 - (world.time - piece.hurtAt) / FLASH_SECONDS);
    const sinceBlow = still ? Number.POSITIVE_INFINITY : world.time - piece.struckAt;
    if (lobs(kind)) poseCatapult(instance, still ? 0 : piece.walked, sinceBlow, world.value(`${kind}.reload`));
    else pose(instance, piece, bearing.stride, moment.clock, sinceBlow);
    scene.models.show(instance, kind, race);

    if (!scene.detail.shadowSide)
      scene.floor.shape(Shape.blot, piece.x + 0.2, floor, piece.y - 0.05, RADII[kind] + 0.2, SHADE, 0.35);
    scene.outlines.shape(Shape.pawn, piece.x, floor + 0.1, piece.y, heightOf(kind, race) - 0.1, instance.tint, 0.7);
    if (works(piece)) this.effects.work(moment, piece, floor);
    this.groundEffects.wading(moment, piece);
  }

  private placeBuilding(moment: Moment, piece: Piece, kind: BuildingKind, floor: number): void {
    const { world, still } = moment;
    const { state } = piece;
    const footprint = footprintOf(world, kind);
    const instance = this.instance.reset(piece.x, floor, piece.y, sideColour(piece.side));
    instance.width = footprint / FOOTPRINTS[kind];
    if (isGate(piece)) this.poseGate(moment, piece, footprint);
    if (state.planned) {
      instance.look = Look.blueprint;
      instance.opacity = 0.42;
      this.scene.floor.shape(Shape.frame, piece.x, floor, piece.y, footprint / 2, instance.tint, 0.9);
    } else {
      const bearing = this.bearingOf(piece);
      instance.built = builtShare(piece);
      const behind = instance.built - bearing.settled;
      bearing.settled =
        still || behind > 0.2
          ? instance.built
          : Math.min(instance.built, bearing.settled + moment.elapsed * (0.03 + behind * 4));
      instance.settled = bearing.settled;
      instance.gear = state.site ? Gear.scaffold : 0;
      instance.look = state.remembered ? Look.remembered : Look.plain;
      instance.flash = still ? 0 : 0.12 * Math.max(0, 1 - (world.time - piece.hurtAt) / FLASH_SECONDS);
      if (!this.scene.detail.shadowSide && !isGate(piece))
        this.scene.floor.shape(
          Shape.squareBlot,
          piece.x + 0.4,
          floor,
          piece.y - 0.05,
          footprint / 2 + 0.3,
          SHADE,
          0.32,
        );
      this.effects.building(moment, piece, floor, footprint);
    }
    this.scene.models.show(instance, kind, raceOf(world, piece.side));
  }

  private poseGate({ world, still, elapsed }: Moment, gate: Piece, footprint: number): void {
    const bearing = this.bearingOf(gate);
    const wanted = standsOpen(world, gate) ? OPEN_DOOR : 0;
    bearing.door += (wanted - bearing.door) * (still ? 1 : Math.min(1, elapsed * DOOR_RATE));
    bearing.yaw = leadsEastWest(world.ground, gate, footprint) ? Math.PI / 2 : 0;
    this.instance.yaw = bearing.yaw;
    this.instance.leftArm = bearing.door;
  }

  private placeRemains(moment: Moment, piece: Piece, age: number): void {
    const { world, camera, still } = moment;
    const floor = floorOf(camera, piece);
    if (piece.state.planned || !camera.sees(piece.x, piece.y, floor, 8)) return;
    const instance = this.instance.reset(piece.x, floor, piece.y, sideColour(piece.side));
    if (piece.isUnit || isGate(piece)) instance.yaw = this.bearings.get(piece)?.yaw ?? 0;
    if (isFigure(piece.kind)) {
      instance.gear = Gear.weapon;
      instance.look = age > 0.4 ? Look.remembered : Look.plain;
      if (!poseDeath(instance, age, still)) return;
    } else {
      const footprint = footprintOf(world, piece.kind) || 1;
      this.scene.floor.shape(Shape.blot, piece.x, floor, piece.y, footprint * 0.7, SHADE, 0.6 * (1 - ease(age / 6)));
      this.effects.collapse(moment, piece, floor, footprint, age);
      if (age > COLLAPSE_SECONDS) return;
      if (!isUnit(piece.kind)) instance.width = footprint / FOOTPRINTS[piece.kind];
      instance.built = builtShare(piece);
      if (still) instance.opacity = 1 - age / COLLAPSE_SECONDS;
      else instance.collapse = age / COLLAPSE_SECONDS;
    }
    this.scene.models.show(instance, piece.kind, raceOf(world, piece.side));
  }

  private placeLandmark({ world, camera }: Moment): void {
    const { landmark, landmark_at: at } = world.opening;
    if (!landmark || !at || camera.relief.level(at[0], at[1]) < 0) return;
    const floor = camera.relief.floorAt(at[0] + 0.5, at[1] + 0.5, FOOTPRINTS.monument, 0);
    if (!camera.sees(at[0], at[1], floor, 9)) return;
    const instance = this.instance.reset(at[0] + 0.5, floor, at[1] + 0.5, 0xffffff);
    instance.look = Look.weathered;
    this.scene.models.show(instance, "monument", landmark.race);
  }

  private label({ world, camera, overlay }: Moment, piece: Piece, floor: number): void {
    const { state, kind } = piece;
    const selected = overlay.selected?.has(piece.id) ?? false;
    const picked = selected || overlay.hovered === piece.id;
    const half = isUnit(kind) ? RADII[kind] + 0.2 : footprintOf(world, kind) / 2 + 0.25;
    if (picked) {
      const own = world.side === EVERYONE || piece.side === world.side;
      const colour = own ? 0xffffff : world.isFriend(piece.side) ? ALLY : TONES.attack;
      this.scene.floor.surround(piece, floor, half, colour, selected ? 1 : 0.55, 0.1);
    }
    const wanted = overlay.healthBars ?? "hurt";
    const oneOfMany =
      (overlay.selected?.size ?? 0) > LARGE_SELECTION && overlay.hovered !== piece.id && state.hp === state.max_hp;
    const shown =
      (picked && !oneOfMany) || wanted === "all" || (wanted === "hurt" && state.hp < state.max_hp && !state.remembered);
    if (!shown || state.planned) return;
    const health = state.hp / state.max_hp;
    const scale = Math.min(1.3, Math.max(0.7, camera.pixelsPerCell() / 30));
    const above = heightOf(kind, raceOf(world, piece.side)) + 0.4;
    const y = piece.y - above * reclineOf(kind);
    const colour = state.site ? 0x8fd3ff : healthColour(health);
    this.scene.signs.bar(
      piece.x,
      floor + above,
      y,
      (piece.isUnit ? 28 : half * 36) * scale,
      piece.isUnit ? 5 : 7,
      health,
      colour,
    );
  }
}

function builtShare({ state }: Piece): number {
  return state.site ? (state.progress ?? 0) / 100 : 1;
}

function healthColour(share: number): Colour {
  return share > 0.5
    ? mix(0xf5d547, 0x6fe06a, Math.min(1, (share - 0.5) * 3))
    : mix(0xf0483c, 0xf5d547, Math.max(0, share * 3 - 0.5));
}
