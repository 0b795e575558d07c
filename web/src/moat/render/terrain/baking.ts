import { faceCanShow } from "../camera.ts";
import type { Floats } from "../gl/batch.ts";
import type { Face } from "../pieces/mesh.ts";
import { SCENERY_FLOATS } from "./planting.ts";
import type { Quads } from "./quads.ts";

/**
 * Turns instances into plain faces, less those that look away from the camera. Software rendering pays more for each
 * instance than for all the faces of a tree.
 */
export function bake(faces: readonly Face[], { data, length }: Floats, into: Quads): void {
  for (let at = 0; at < length; at += SCENERY_FLOATS) {
    const sine = Math.sin(data[at + 3]);
    const cosine = Math.cos(data[at + 3]);
    const size = data[at + 7];
    for (const { points, normal, paint } of faces) {
      if (!faceCanShow(normal[0] * cosine + normal[2] * sine, normal[1], normal[2] * cosine - normal[0] * sine))
        continue;
      const red = ((paint >> 16) & 255) * data[at + 4];
      const green = ((paint >> 8) & 255) * data[at + 5];
      const colour = (red << 16) | (green << 8) | ((paint & 255) * data[at + 6]);
      for (let fan = 1; fan < points.length - 1; fan += 2) {
        for (let corner = 0; corner < 4; corner++) {
          const point = points[corner === 0 ? 0 : Math.min(points.length - 1, fan + corner - 1)];
          const x = point[0] * cosine + point[2] * sine;
          const z = point[2] * cosine - point[0] * sine;
          into.vertex(data[at] + x * size, data[at + 1] + point[1] * size, data[at + 2] + z * size, colour);
        }
      }
    }
  }
}
