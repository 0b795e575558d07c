import { withBanTerms } from "../ui/ban.ts";
import { holdPressed } from "../ui/hold.ts";
import { has, type Params, t } from "../ui/i18n.ts";
import { goTo, signInAddress } from "../ui/navigation.ts";
import { request } from "./request.ts";
import type { Arguments, Reply, Route } from "./routes.ts";
import { checkServer, onCatchUp, sessionEnd } from "./status.ts";
import { me, setUser, type User } from "./user.ts";

export { me, type User };

/** The refusals that may mean that the session has ended. */
const ABOUT_SESSION = ["signInRequired", "banned", "sessionChanged"];

/** A refusal by the server. Its message is in the reader's language. */
export class ApiError extends Error {
  override readonly name = "ApiError";
  readonly status: number;
  readonly code: string;
  readonly params: Params;

  constructor(status: number, { code = "unreachable", message = code, params = {} }: Partial<Refusal>) {
    const text = has(`error.${code}`) ? t(`error.${code}`, params) : message;
    super(code === "banned" ? withBanTerms(text, params) : text);
    this.status = status;
    this.code = code;
    this.params = params;
  }
}

interface Refusal {
  code: string;
  message: string;
  params: Params;
}

let pendingGuest: Promise<User> | undefined;

/** Makes the visitor a guest if need be, and then fires "rejeu:guest" on the document. */
export async function ensureGuest(): Promise<User> {
  const known = me();
  if (known) return known;
  pendingGuest ??= send("POST /api/guests", { body: {} })
    .then((user) => {
      setUser(user);
      return user;
    })
    .catch((error: ApiError) => {
      if (error.code === "guestsOff") goTo(signInAddress());
      throw error;
    })
    .finally(() => {
      pendingGuest = undefined;
    });
  return pendingGuest;
}

/** Calls the API. Anything but a GET first makes the visitor a guest, and holds the control that was pressed. */
export function api<R extends Route>(route: R, ...input: Arguments<R>): Promise<Reply<R>> {
  if (route.startsWith("GET ")) return call(route, input[0]);
  return holdPressed(ensureGuest().then(() => call(route, input[0])));
}

/** Calls the API as whoever the visitor is. */
export function send<R extends Route>(route: R, ...[input]: Arguments<R>): Promise<Reply<R>> {
  return route.startsWith("GET ") ? call(route, input) : holdPressed(call(route, input));
}

/** A file or a FormData goes as it is, all else as JSON. */
async function call<R extends Route>(route: R, input: unknown): Promise<Reply<R>> {
  const [method, pattern] = route.split(" ");
  const { body, ...parameters } = { ...(input as Record<string, unknown> | undefined) };
  const path = pattern.replace(/\{(\w+)\}/g, (_, name) => encodeURIComponent(`${parameters[name]}`));
  const query = new URLSearchParams();
  for (const [name, value] of Object.entries(parameters)) {
    if (value !== undefined && !pattern.includes(`{${name}}`)) query.set(name, `${value}`);
  }
  const isUpload = body instanceof Blob || body instanceof FormData;
  // The cookie belongs to the whole browser, where another tab may have signed in as someone else.
  const headers: Record<string, string> = { "Rejeu-Player": me()?.id ?? "visitor" };
  if (body !== undefined && !isUpload) headers["Content-Type"] = "application/json";
  const options = { method, headers, body: isUpload ? body : JSON.stringify(body) };
  const answer = await request(`${query}` ? `${path}?${query}` : path, options);
  if (!answer) throw new ApiError(0, {});
  if (answer.status < 400) return answer.status === 204 ? (undefined as Reply<R>) : JSON.parse(answer.text);
  const error = new ApiError(answer.status, parseRefusal(answer.text));
  if (ABOUT_SESSION.includes(error.code)) await checkServer();
  throw error;
}

function parseRefusal(text: string): Partial<Refusal> {
  try {
    return JSON.parse(text);
  } catch {
    return {};
  }
}

/**
 * Repeats a task while the page is in view, until it returns false. After a refusal or a lost connection it goes on.
 * It runs at once when the connection, the session or the tab is back.
 */
export function poll(periodMs: number, task: () => Promise<unknown>): void {
  /** Zero while the task runs, and once it is over. */
  let timer = window.setTimeout(turn, periodMs);
  async function turn() {
    if (!timer) return;
    clearTimeout(timer);
    timer = 0;
    const isIdle = document.hidden || (sessionEnd() && me());
    const result = isIdle || (await task().catch((error) => error instanceof ApiError || reportError(error)));
    if (result !== false) timer = window.setTimeout(turn, periodMs);
  }
  onCatchUp(turn);
  document.addEventListener("visibilitychange", turn);
}

/** Gives a function that runs tasks one at a time, in order. */
export function inOrder(): <T>(task: () => Promise<T>) => Promise<T> {
  let last: Promise<unknown> = Promise.resolve();
  return (task) => {
    const result = last.then(task);
    last = result.catch(() => {});
    return result;
  };
}

export function socketURL(path: string): string {
  return `${location.protocol === "https:" ? "wss" : "ws"}://${location.host}${path}`;
}
