import { hasAbility, lobs } from "../catalogue.ts";
import { isUnit, type PieceKind, type Race } from "../view.ts";
import { faceCanShow } from "./camera.ts";
import { isFigure } from "./dimensions.ts";
import { Batch, type Floats } from "./gl/batch.ts";
import type { Device } from "./gl/device.ts";
import { INSTANCE_FLOATS, type Instance } from "./instance.ts";
import { buildPiece } from "./pieces/catalogue.ts";
import { Kit } from "./pieces/kit.ts";
import { type Face, Gear, type Model, Motion, pack, VERTEX_FLOATS } from "./pieces/mesh.ts";
import { PROPS } from "./pieces/scenery.ts";

/** A batch for each model, built when it is first needed. */
export class Models {
  readonly units: Batch[] = [];
  /** Units that are drawn as buildings are: upright, and of blocks that fall apart. */
  readonly machines: Batch[] = [];
  readonly buildings: Batch[] = [];
  readonly props: Batch[] = [];
  readonly arrows: Floats;
  readonly motes: Floats;
  readonly flags: Floats;
  private readonly groups = [this.units, this.machines, this.buildings, this.props];
  private readonly pieces: Record<Race, Map<PieceKind, Floats>> = {
    humans: new Map(),
    elves: new Map(),
    dwarves: new Map(),
    demons: new Map(),
  };

  /** `races` are those of the match. */
  constructor(
    private readonly device: Device,
    private readonly races: readonly Race[],
    private readonly detailed: boolean,
  ) {
    this.arrows = this.addProp(PROPS.arrow);
    this.motes = this.addProp(PROPS.mote);
    this.flags = this.addProp(PROPS.flag);
  }

  /** Shows a piece in this frame. */
  show(instance: Instance, kind: PieceKind, race: Race): void {
    instance.gear |= Gear[race];
    instance.write(this.pieces[race].get(kind) ?? this.addPiece(kind, race), isFigure(kind));
  }

  clear(): void {
    for (const group of this.groups) for (const batch of group) batch.clear();
  }

  upload(): void {
    for (const group of this.groups) for (const batch of group) batch.upload();
  }

  private addPiece(kind: PieceKind, race: Race): Floats {
    // There are few gates and catapults, so their races share a batch: hidden vertices cost less than draw calls.
    const races = hasAbility(kind, "spans") || lobs(kind) ? [...new Set([race, ...this.races])] : [race];
    const models = races.map((each) => this.model(kind, each));
    const instances = this.add(isFigure(kind) ? this.units : isUnit(kind) ? this.machines : this.buildings, models);
    for (const each of races) this.pieces[each].set(kind, instances);
    return instances;
  }

  private model(kind: PieceKind, race: Race): Model {
    const kit = new Kit(this.detailed);
    buildPiece(kit, kind, race);
    const turns = isUnit(kind) || hasAbility(kind, "spans");
    return { faces: kit.faces, drawn: turns ? kit.faces : this.facade(kit.faces), variant: Gear[race] };
  }

  /**
   * For a building that never turns. Its nearest faces come first, so hidden pixels are not shaded and a translucent one shows only
   * its skin. Its back is kept only to cast a shadow.
   */
  private facade(faces: Face[]): Face[] {
    const nearness = ({ points }: Face) => points.reduce((sum, [, y, z]) => sum + y + z, 0) / points.length;
    return faces
      .filter(({ motion, normal }) => this.detailed || motion !== Motion.none || faceCanShow(...normal))
      .sort((a, b) => nearness(b) - nearness(a));
  }

  private addProp(build: (kit: Kit) => void): Floats {
    const kit = new Kit(this.detailed);
    build(kit);
    return this.add(this.props, [kit]);
  }

  private add(group: Batch[], models: Model[]): Floats {
    const batch = new Batch(this.device, pack(...models), VERTEX_FLOATS, INSTANCE_FLOATS);
    group.push(batch);
    return batch.instances;
  }
}
