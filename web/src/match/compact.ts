// The head of a view in its compact form. The rest belongs to the game.

import type { ViewMessage } from "./protocol.ts";

export const compactVersion = 1;

export function splitCompact(message: Uint8Array): ViewMessage<Uint8Array> {
  const [, viewer = 0] = message;
  let tick = 0;
  let at = 2;
  for (let shift = 0, more = true; more; shift += 7) {
    const byte = message[at++] ?? 0;
    tick |= (byte & 127) << shift;
    more = byte > 127;
  }
  return { tick, side: (viewer >> 1) - 1, full: (viewer & 1) === 1, view: message.subarray(at) };
}
