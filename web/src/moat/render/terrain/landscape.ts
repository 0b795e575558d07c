import type { Camera } from "../camera.ts";
import { Batch, Floats } from "../gl/batch.ts";
import type { Device } from "../gl/device.ts";
import { Unit } from "../gl/programs.ts";
import { Kit } from "../pieces/kit.ts";
import { type Face, pack, VERTEX_FLOATS } from "../pieces/mesh.ts";
import { SCENERY, type SceneryName } from "../pieces/scenery.ts";
import type { Relief } from "../relief.ts";
import { bake } from "./baking.ts";
import { buildFluids } from "./fluid_mesh.ts";
import { FogTexture } from "./fog_texture.ts";
import { GroundMesher } from "./ground_mesh.ts";
import { Layer } from "./layer.ts";
import { PatchShape } from "./patch_shape.ts";
import { type Patch, Patches } from "./patches.ts";
import { Planting, SCENERY_FLOATS, SCENERY_NAMES } from "./planting.ts";
import { Quads } from "./quads.ts";

/** The ground, its fluids, what grows on it and the fog over it. A patch is rebuilt when it is both changed and on screen. */
export class Landscape {
  readonly ground: Layer;
  readonly fluids: Layer;
  /** Scenery is either instanced, with detail, or baked into this layer. */
  readonly growth: Layer;
  readonly scenery = new Map<SceneryName, Batch>();
  readonly vents = new Floats();
  private readonly baked = new Map<SceneryName, Face[]>();
  private readonly patches: Patches;
  private readonly plantings = new Map<Patch, Planting>();
  private readonly fogTexture: FogTexture;
  private readonly shape: PatchShape;
  private readonly quads = new Quads();
  private readonly mesher: GroundMesher;

  constructor(
    private readonly device: Device,
    private readonly relief: Relief,
    private readonly detailed: boolean,
  ) {
    this.ground = new Layer(device);
    this.fluids = new Layer(device);
    this.growth = new Layer(device);
    this.patches = new Patches(relief);
    this.fogTexture = new FogTexture(relief.world);
    this.shape = new PatchShape(relief);
    this.mesher = new GroundMesher(this.shape, this.quads, detailed);
    device.texture(Unit.knowledge, device.gl.RGBA8, this.fogTexture.side, device.gl.CLAMP_TO_EDGE);
    for (const name of SCENERY_NAMES) {
      const kit = new Kit(detailed);
      SCENERY[name](kit);
      if (detailed) this.scenery.set(name, new Batch(device, pack(kit), VERTEX_FLOATS, SCENERY_FLOATS));
      else this.baked.set(name, kit.faces);
    }
  }

  dispose(): void {
    this.patches.dispose();
  }

  update(camera: Camera, seconds: number): void {
    const { patches } = this;
    patches.takeChanges();
    let reshaped = patches.cull(camera);
    let replanted = reshaped;
    for (const patch of patches.visible) {
      reshaped ||= patch.meshStale;
      replanted ||= patch.plantingStale;
      if (patch.meshStale) this.rebuild(patch);
      if (patch.plantingStale) this.replant(patch);
    }
    if (reshaped) {
      this.ground.join(patches.visible);
      this.fluids.join(patches.visible);
    }
    if (replanted) this.gatherPlantings();
    if (patches.fluidsChanged) this.fogTexture.traceCurrents();
    patches.fluidsChanged = false;
    this.fogTexture.fade(patches.visible, seconds);
    this.uploadKnowledge();
  }

  private rebuild(patch: Patch): void {
    const { quads, shape } = this;
    patch.meshStale = false;
    shape.moveTo(patch.left, patch.top);
    quads.clear();
    this.mesher.build();
    this.ground.store(patch, quads.bytes);
    quads.clear();
    buildFluids(shape, quads);
    this.fluids.store(patch, quads.bytes);
    this.fogTexture.chart(patch);
  }

  private replant(patch: Patch): void {
    const planting = this.plantings.get(patch) ?? new Planting(this.relief, this.detailed);
    this.plantings.set(patch, planting);
    planting.plant(patch.left, patch.top);
    this.quads.clear();
    for (const [name, list] of planting.lists) bake(this.baked.get(name) ?? [], list, this.quads);
    this.growth.store(patch, this.quads.bytes);
    patch.plantingStale = false;
  }

  private gatherPlantings(): void {
    this.growth.join(this.patches.visible);
    this.vents.length = 0;
    for (const batch of this.scenery.values()) batch.clear();
    for (const patch of this.patches.visible) {
      const planting = this.plantings.get(patch);
      if (!planting) continue;
      this.vents.append(planting.vents);
      for (const [name, list] of planting.lists) this.scenery.get(name)?.instances.append(list);
    }
    for (const batch of this.scenery.values()) batch.upload();
  }

  private uploadKnowledge(): void {
    const { gl } = this.device;
    const { firstRow, lastRow, side, texels } = this.fogTexture;
    if (lastRow < firstRow) return;
    gl.activeTexture(gl.TEXTURE0 + Unit.knowledge);
    gl.texSubImage2D(
      gl.TEXTURE_2D,
      0,
      0,
      firstRow,
      side,
      lastRow - firstRow + 1,
      gl.RGBA,
      gl.UNSIGNED_BYTE,
      texels,
      firstRow * side * 4,
    );
    this.fogTexture.firstRow = side;
    this.fogTexture.lastRow = -1;
  }
}
