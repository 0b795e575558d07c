/** The page's tournament, kept up to date. */
import { ApiError, api, inOrder, poll } from "../../api/client.ts";
import type { Arguments, Route } from "../../api/routes.ts";
import { boot } from "../../ui/dom.ts";
import { reload } from "../../ui/navigation.ts";
import { act } from "../actions.ts";
import { follow } from "../live.ts";
import type { Tournament, Tuning } from "./model.ts";

const POLL_MS = 2000;
const EVERY_ROUND = 0;
const PRESENT_ROUND = -1;

const first = boot<{ view: Tournament; tunings: Tuning[] }>();
const inTurn = inOrder();
let tournament = first.view;
let round = PRESENT_ROUND;
let draw: (tournament: Tournament) => void = () => {};

export const { tunings } = first;

/** Draws the tournament now, and at each change. */
export function watch(listener: typeof draw): void {
  draw = listener;
  draw(tournament);
  poll(POLL_MS, () => whileItExists(catchUp));
  // What concerns the player comes at once, over the live channel.
  follow(() => whileItExists(catchUp).catch(ignoreRefusal));
}

/** The round whose pairings the tournament holds, unless it is a knockout, which holds all. */
export function roundOnShow(): number {
  return round === PRESENT_ROUND ? tournament.round : round;
}

/** Choosing the present round also follows it to the next. */
export function showRound(chosen: number): Promise<void> {
  round = chosen === tournament.round ? PRESENT_ROUND : chosen;
  return fetchAgain();
}

/** Makes a call, shows why if it fails, and reads the tournament either way. */
export async function change<R extends Route>(route: R, ...input: Arguments<R>): Promise<void> {
  await act(route, ...input);
  await fetchAgain();
}

export function fetchAgain(): Promise<void> {
  return whileItExists(read).catch(ignoreRefusal);
}

async function read(): Promise<void> {
  const { id, format } = tournament;
  tournament = await api("GET /api/tournaments/{id}", { id, round: format === "knockout" ? EVERY_ROUND : round });
  if (round <= tournament.round) return draw(tournament);
  // The organiser has had an earlier round played again.
  round = PRESENT_ROUND;
  return read();
}

async function catchUp(): Promise<void> {
  const { revision } = await api("GET /api/tournaments/{id}/revision", { id: tournament.id });
  // Time alone changes what is shown, as when the check-in opens.
  if (revision === tournament.revision) draw(tournament);
  else await read();
}

async function whileItExists(task: () => Promise<void>): Promise<void> {
  try {
    await inTurn(task);
  } catch (error) {
    if (!(error instanceof ApiError) || error.code !== "unknownTournament") throw error;
    reload();
  }
}

/** The banner already says that the server is out of reach, and the next poll tries again. */
function ignoreRefusal(error: unknown): void {
  if (!(error instanceof ApiError)) throw error;
}
