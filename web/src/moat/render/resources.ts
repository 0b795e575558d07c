import type { World } from "../world.ts";
import { Actors } from "./actors.ts";
import { Bombardment } from "./bombardment.ts";
import { Effects } from "./effects.ts";
import { FlatShapes } from "./flat_shapes.ts";
import { FrameUniforms } from "./frame.ts";
import { Batch, grid } from "./gl/batch.ts";
import { Device } from "./gl/device.ts";
import { type Programs, type Shaders, type SolidPrograms, Unit } from "./gl/programs.ts";
import { ShadowMap, SmoothTarget } from "./gl/targets.ts";
import { GroundEffects } from "./ground_effects.ts";
import { Guides } from "./guides.ts";
import { Models } from "./models.ts";
import { Motes } from "./motes.ts";
import { NOISE_SIDE, noiseTexels } from "./noise.ts";
import type { Detail } from "./quality.ts";
import { Relief } from "./relief.ts";
import type { Moment, Scene } from "./scene.ts";
import { Landscape } from "./terrain/landscape.ts";

/**
 * All that the graphics card holds for one world at one level of detail. It is made anew when either changes or the
 * context is restored. A frame takes a call for each model on screen, and one more for its shadow, however many pieces there are.
 */
export class GpuResources {
  readonly device: Device;
  private readonly landscape: Landscape;
  private readonly scene: Scene;
  private readonly marks: FlatShapes[];
  private readonly effects: Effects;
  private readonly groundEffects: GroundEffects;
  private readonly bombardment: Bombardment;
  private readonly actors: Actors;
  private readonly guides: Guides;
  private readonly mist: Batch;
  private readonly uniforms = new FrameUniforms();
  private readonly shadowMap: ShadowMap | undefined;
  private readonly smooth: SmoothTarget | undefined;
  private readonly shadowSide: number;

  constructor(
    private readonly gl: WebGL2RenderingContext,
    readonly world: World,
    readonly detail: Detail,
    readonly shaders: Shaders,
  ) {
    const device = new Device(gl);
    this.device = device;
    this.shadowSide = Math.min(detail.shadowSide, gl.getParameter(gl.MAX_TEXTURE_SIZE));
    this.landscape = new Landscape(device, new Relief(world), detail.detailed);
    this.scene = {
      detail,
      models: new Models(
        device,
        world.opening.sides.map(({ race }) => race),
        detail.detailed,
      ),
      floor: new FlatShapes(device),
      outlines: new FlatShapes(device),
      signs: new FlatShapes(device),
    };
    this.marks = [this.scene.floor, this.scene.outlines, this.scene.signs];
    const motes = new Motes(this.scene);
    this.effects = new Effects(this.scene, motes);
    this.groundEffects = new GroundEffects(this.scene, motes);
    this.bombardment = new Bombardment(this.scene, motes);
    this.actors = new Actors(this.scene, this.effects, this.groundEffects);
    this.guides = new Guides(this.scene);
    this.mist = new Batch(device, detail.detailed ? grid(96, 64) : grid(48, 30), 2, 0);
    this.shadowMap = this.shadowSide > 0 ? new ShadowMap(device, this.shadowSide) : undefined;
    this.smooth = detail.antialiased ? new SmoothTarget(device) : undefined;
    device.texture(Unit.noise, gl.RGBA8, NOISE_SIDE, gl.REPEAT);
    gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, 0, NOISE_SIDE, NOISE_SIDE, gl.RGBA, gl.UNSIGNED_BYTE, noiseTexels());
    gl.bindBufferBase(gl.UNIFORM_BUFFER, 0, device.buffer());
    gl.enable(gl.CULL_FACE);
    gl.blendFuncSeparate(gl.SRC_ALPHA, gl.ONE_MINUS_SRC_ALPHA, gl.ZERO, gl.ONE);
  }

  dispose(): void {
    this.landscape.dispose();
    this.device.dispose();
  }

  draw(moment: Moment): void {
    const { gl, device } = this;
    device.drawCalls = device.triangles = 0;
    this.compose(moment);
    this.uniforms.write(moment.camera, moment.clock, this.shadowSide);
    gl.bufferData(gl.UNIFORM_BUFFER, this.uniforms.data, gl.DYNAMIC_DRAW);
    gl.enable(gl.DEPTH_TEST);
    const programs = this.shaders.compiled();
    if (programs.depth) this.drawShadows(programs.depth);
    if (this.smooth) this.smooth.begin(gl.drawingBufferWidth, gl.drawingBufferHeight);
    else gl.bindFramebuffer(gl.FRAMEBUFFER, null);
    gl.viewport(0, 0, gl.drawingBufferWidth, gl.drawingBufferHeight);
    gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
    this.drawPicture(programs);
    this.smooth?.show();
  }

  private compose(moment: Moment): void {
    this.landscape.update(moment.camera, moment.still ? 1 : moment.elapsed);
    this.scene.models.clear();
    for (const marks of this.marks) marks.clear();
    this.actors.place(moment);
    this.effects.blows(moment);
    this.effects.vents(moment, this.landscape.vents);
    this.groundEffects.changes(moment);
    this.bombardment.place(moment);
    this.guides.place(moment);
    this.scene.models.upload();
    for (const marks of this.marks) marks.upload();
  }

  private drawShadows(programs: SolidPrograms): void {
    const { gl, landscape, scene } = this;
    this.shadowMap?.begin();
    gl.useProgram(programs.ground);
    landscape.ground.draw();
    gl.useProgram(programs.scenery);
    for (const [name, batch] of landscape.scenery) if (name !== "tuft") batch.draw();
    gl.useProgram(programs.piece);
    for (const batch of scene.models.buildings) batch.draw();
    for (const batch of scene.models.machines) batch.draw();
    gl.useProgram(programs.unit);
    for (const batch of scene.models.units) batch.draw();
  }

  private drawPicture(programs: Programs): void {
    const { gl, landscape, scene } = this;
    gl.useProgram(programs.ground);
    landscape.ground.draw();
    gl.useProgram(programs.fluid);
    landscape.fluids.draw();
    gl.useProgram(programs.mist);
    this.mist.draw();
    this.drawMarks(scene.floor, gl.ALWAYS);
    gl.useProgram(programs.ground);
    landscape.growth.draw();
    gl.useProgram(programs.scenery);
    for (const batch of landscape.scenery.values()) batch.draw();
    gl.useProgram(programs.piece);
    gl.enable(gl.BLEND);
    for (const batch of scene.models.buildings) batch.draw();
    // Before the units, so that only trees, walls and cliffs bring an outline out.
    this.drawMarks(scene.outlines, gl.GREATER);
    gl.useProgram(programs.unit);
    for (const batch of scene.models.units) batch.draw();
    gl.useProgram(programs.piece);
    for (const batch of scene.models.machines) batch.draw();
    for (const batch of scene.models.props) batch.draw();
    this.drawMarks(scene.signs, gl.ALWAYS);
  }

  private drawMarks(marks: FlatShapes, depthTest: GLenum): void {
    const { gl } = this;
    gl.useProgram(this.shaders.compiled().mark);
    gl.enable(gl.BLEND);
    gl.depthMask(false);
    gl.depthFunc(depthTest);
    marks.draw();
    gl.depthFunc(gl.LESS);
    gl.depthMask(true);
    gl.disable(gl.BLEND);
  }
}
