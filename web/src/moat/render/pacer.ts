/** A fence that takes longer is given up on. */
const LONGEST_WAIT_MILLISECONDS = 3000;
const LONGEST_REST_MILLISECONDS = 1500;

const REST_PER_WORK = 2;

/**
 * Holds back software rendering, which takes every core. A frame waits for the last to be finished, and then twice as
 * long, so that input, the network and a server on the same machine keep their share.
 */
export class Pacer {
  private fence: WebGLSync | null = null;
  private startedAt = 0;
  private readyAt = 0;

  constructor(private readonly gl: WebGL2RenderingContext) {}

  isReady(now: number, shortestGap: number): boolean {
    const { gl, fence } = this;
    if (fence) {
      const taken = now - this.startedAt;
      if (gl.getSyncParameter(fence, gl.SYNC_STATUS) !== gl.SIGNALED && taken < LONGEST_WAIT_MILLISECONDS) return false;
      gl.deleteSync(fence);
      this.fence = null;
      this.readyAt = Math.max(
        this.startedAt + shortestGap,
        now + Math.min(taken * REST_PER_WORK, LONGEST_REST_MILLISECONDS),
      );
    }
    return now >= this.readyAt;
  }

  frameSent(now: number): void {
    this.startedAt = now;
    this.fence = this.gl.fenceSync(this.gl.SYNC_GPU_COMMANDS_COMPLETE, 0);
  }
}
