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
import type { Device } from "./device.ts";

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

export function compilePrograms(device: Device, shadows: boolean): Programs {
  const solids = (...flags: string[]): SolidPrograms => ({
    ground: link(device, light + groundVertex, solidFragment, flags),
    scenery: link(device, light + pieceVertex, solidFragment, [...flags, "SCENERY"]),
    piece: link(device, light + pieceVertex, solidFragment, flags),
    unit: link(device, light + pieceVertex, solidFragment, [...flags, "UNIT"]),
  });
  return {
    ...(shadows ? solids("SHADOWS") : solids()),
    mist: link(device, light + mistVertex, solidFragment, []),
    fluid: link(device, light + fluidVertex, fluidFragment, ["FLUID"]),
    mark: link(device, markVertex, markFragment, []),
    depth: shadows ? solids("DEPTH") : undefined,
  };
}

function link(device: Device, vertex: string, fragment: string, flags: string[]): WebGLProgram {
  const { gl } = device;
  const program = device.program();
  const preamble = `#version 300 es\n${flags.map((flag) => `#define ${flag}\n`).join("")}${common}`;
  const shaders = [
    compile(gl, gl.VERTEX_SHADER, preamble + vertex),
    compile(gl, gl.FRAGMENT_SHADER, preamble + fragment),
  ];
  for (const shader of shaders) gl.attachShader(program, shader);
  gl.linkProgram(program);
  if (!gl.getProgramParameter(program, gl.LINK_STATUS)) {
    const logs = [...shaders.map((shader) => gl.getShaderInfoLog(shader)), gl.getProgramInfoLog(program)];
    throw new Error(`a shader did not compile: ${logs.join("\n")}`);
  }
  for (const shader of shaders) gl.deleteShader(shader);
  device.use(program);
  for (const [name, unit] of Object.entries(Unit)) gl.uniform1i(gl.getUniformLocation(program, name), unit);
  return program;
}

function compile(gl: WebGL2RenderingContext, type: GLenum, source: string): WebGLShader {
  const shader = gl.createShader(type);
  if (!shader) throw new Error("the graphics context gave no shader");
  gl.shaderSource(shader, source);
  gl.compileShader(shader);
  return shader;
}
