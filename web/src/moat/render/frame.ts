import { type Camera, COS_PITCH, SIN_PITCH } from "./camera.ts";
import { MIST } from "./palette.ts";

/** Toward the sun, which is in the south-west, so that shadows fall beside things and not behind them. */
export const SUN = [-0.6, 0.74, 0.3] as const;
const SHADOW_MARGIN = 9;
const SHADOW_DEPTH = 64;

/** The numbers that every shader shares, laid out as the block in common.glsl. */
export class FrameUniforms {
  readonly data = new Float32Array(52);

  write(camera: Camera, seconds: number, shadowSide: number): void {
    const { data } = this;
    const halfView = camera.height / 2 / camera.pixelsPerCell(1);
    camera.writeMatrix(data);
    const shadowReach = this.writeShadowMatrix(camera, shadowSide || 1);
    data.set([camera.x, camera.eyeHeight, camera.eyeY, camera.elevation], 32);
    data.set([camera.width, camera.height, (halfView * camera.width) / camera.height, halfView], 36);
    data.set([SIN_PITCH, COS_PITCH, seconds, camera.relief.size], 40);
    data.set([SUN[0], SUN[1], SUN[2], 1 / (shadowSide || 1)], 44);
    data.set([(MIST >> 16) / 255, ((MIST >> 8) & 255) / 255, (MIST & 255) / 255, shadowReach], 48);
  }

  /** Slides each point along the sun's rays to height 0. The window moves by whole texels, or shadows would crawl. */
  private writeShadowMatrix(camera: Camera, side: number): number {
    const [farLeft, farRight, near] = camera.visibleQuad();
    const halfX = Math.ceil((farRight.x - farLeft.x) / 2 + SHADOW_MARGIN);
    const halfY = Math.ceil((near.y - farLeft.y) / 2 + SHADOW_MARGIN);
    const slideX = -SUN[0] / SUN[1];
    const slideY = -SUN[2] / SUN[1];
    const snap = (centre: number, half: number) => (Math.round((centre / half) * (side / 2)) * 2) / side;
    const centreX = snap(camera.x + camera.elevation * slideX, halfX);
    const centreY = snap((near.y + farLeft.y) / 2 + camera.elevation * slideY, halfY);
    this.data.set([1 / halfX, 0, 0, 0, slideX / halfX, -slideY / halfY, -1 / SHADOW_DEPTH, 0], 16);
    this.data.set([0, -1 / halfY, 0, 0, -centreX, centreY, 0, 1], 24);
    return (2 * halfX) / side;
  }
}
