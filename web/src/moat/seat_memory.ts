// A tab remembers its seat, so that a player who reloads it after a sign-out is not taken for a spectator.

import { recallJSON, remember } from "../ui/storage.ts";

export function recallSeat(match: string): number | undefined {
  return recallJSON<number>(`moat.seat.${match}`, "sessionStorage");
}

export function rememberSeat(match: string, seat: number | undefined): void {
  remember(`moat.seat.${match}`, JSON.stringify(seat ?? null), "sessionStorage");
}
