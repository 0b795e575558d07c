import { isUnit, type PieceKind, type Race } from "../view.ts";
import { faceCanShow } from "./camera.ts";
import { Batch, type Floats } from "./gl/batch.ts";
import type { Device } from "./gl/device.ts";
import { INSTANCE_FLOATS } from "./instance.ts";
import { buildPiece } from "./pieces/catalogue.ts";
import { Kit } from "./pieces/kit.ts";
import { type Face, Motion, pack, VERTEX_FLOATS } from "./pieces/mesh.ts";
import { PROPS } from "./pieces/scenery.ts";

/** A batch for each model, built when it is first needed. */
export class Models {
  readonly units: Batch[] = [];
  readonly buildings: Batch[] = [];
  readonly props: Batch[] = [];
  readonly arrows: Floats;
  readonly motes: Floats;
  readonly flags: Floats;
  private readonly groups = [this.units, this.buildings, this.props];
  private readonly pieces: Record<Race, Map<PieceKind, Floats>> = {
    humans: new Map(),
    elves: new Map(),
    dwarves: new Map(),
    demons: new Map(),
  };

  constructor(
    private readonly device: Device,
    private readonly detailed: boolean,
  ) {
    this.arrows = this.add(this.props, PROPS.arrow);
    this.motes = this.add(this.props, PROPS.mote);
    this.flags = this.add(this.props, PROPS.flag);
  }

  instancesOf(kind: PieceKind, race: Race): Floats {
    return this.pieces[race].get(kind) ?? this.addPiece(kind, race);
  }

  clear(): void {
    for (const group of this.groups) for (const batch of group) batch.clear();
  }

  upload(): void {
    for (const group of this.groups) for (const batch of group) batch.upload();
  }

  private addPiece(kind: PieceKind, race: Race): Floats {
    const build = (kit: Kit) => buildPiece(kit, kind, race);
    const instances = isUnit(kind)
      ? this.add(this.units, build)
      : this.add(this.buildings, build, (faces) => this.facade(faces));
    this.pieces[race].set(kind, instances);
    return instances;
  }

  /**
   * A building never turns. Its nearest faces come first, so hidden pixels are not shaded and a translucent one shows only
   * its skin. Its back is kept only to cast a shadow.
   */
  private facade(faces: Face[]): Face[] {
    const nearness = ({ points }: Face) => points.reduce((sum, [, y, z]) => sum + y + z, 0) / points.length;
    return faces
      .filter(({ motion, normal }) => this.detailed || motion !== Motion.none || faceCanShow(...normal))
      .sort((a, b) => nearness(b) - nearness(a));
  }

  private add(group: Batch[], build: (kit: Kit) => void, choose = (faces: Face[]) => faces): Floats {
    const kit = new Kit(this.detailed);
    build(kit);
    const batch = new Batch(this.device, pack(kit.faces, choose(kit.faces)), VERTEX_FLOATS, INSTANCE_FLOATS);
    group.push(batch);
    return batch.instances;
  }
}
