import common from "../shaders/common.glsl";
import fluidFragment from "../shaders/fluid.frag.glsl";
import fluidVertex from "../shaders/fluid.vert.glsl";
import groundVertex from "../shaders/ground.vert.glsl";
import light from "../shaders/light.glsl";
import markFragment from "../shaders/mark.frag.glsl";
import markVertex from "../shaders/mark.vert.glsl";
import mistVertex from "../shaders/mist.vert.glsl";
import pieceVertex from "../shaders/piece.vert.glsl";
import solidFragment from "../shaders/solid.frag.glsl";
import { Device } from "./device.ts";

/** The texture unit of each sampler. */
export const Unit = { knowledge: 0, noise: 1, shadows: 2 } as const;

export interface SolidPrograms {
  ground: WebGLProgram;
  scenery: WebGLProgram;
  piece: WebGLProgram;
  unit: WebGLProgram;
}

export interface Programs extends SolidPrograms {
  mist: WebGLProgram;
  fluid: WebGLProgram;
  mark: WebGLProgram;
  /** Those that draw the shadow map, if there is one. */
  depth: SolidPrograms | undefined;
}

/** The programs of a context, with or without shadows. The browser compiles them while the page does other work. */
export class Shaders {
  private readonly programs: Programs;
  private readonly device: Device;
  private readonly unchecked = new Map<WebGLProgram, WebGLShader[]>();

  constructor(
    private readonly gl: WebGL2RenderingContext,
    readonly shadows: boolean,
  ) {
    this.device = new Device(gl);
    const solids = (...flags: string[]): SolidPrograms => ({
      ground: this.link(light + groundVertex, solidFragment, flags),
      scenery: this.link(light + pieceVertex, solidFragment, [...flags, "SCENERY"]),
      piece: this.link(light + pieceVertex, solidFragment, flags),
      unit: this.link(light + pieceVertex, solidFragment, [...flags, "UNIT"]),
    });
    this.programs = {
      ...(shadows ? solids("SHADOWS") : solids()),
      mist: this.link(light + mistVertex, solidFragment, []),
      fluid: this.link(light + fluidVertex, fluidFragment, ["FLUID"]),
      mark: this.link(markVertex, markFragment, []),
      depth: shadows ? solids("DEPTH") : undefined,
    };
    gl.flush();
  }

  /** The first call waits for the compiler, so it should come as late as it can. */
  compiled(): Programs {
    const { gl } = this;
    for (const [program, shaders] of this.unchecked) {
      if (!gl.getProgramParameter(program, gl.LINK_STATUS) && !gl.isContextLost()) {
        const logs = [...shaders.map((shader) => gl.getShaderInfoLog(shader)), gl.getProgramInfoLog(program)];
        throw new Error(`a shader did not compile: ${logs.join("\n")}`);
      }
      gl.useProgram(program);
      for (const [name, unit] of Object.entries(Unit)) gl.uniform1i(gl.getUniformLocation(program, name), unit);
      this.unchecked.delete(program);
    }
    return this.programs;
  }

  dispose(): void {
    this.device.dispose();
  }

  private link(vertex: string, fragment: string, flags: string[]): WebGLProgram {
    const { gl, device } = this;
    const program = device.program();
    const preamble = `#version 300 es\n${flags.map((flag) => `#define ${flag}\n`).join("")}${common}`;
    const shaders = [
      device.shader(gl.VERTEX_SHADER, preamble + vertex),
      device.shader(gl.FRAGMENT_SHADER, preamble + fragment),
    ];
    for (const shader of shaders) gl.attachShader(program, shader);
    gl.linkProgram(program);
    this.unchecked.set(program, shaders);
    return program;
  }
}
