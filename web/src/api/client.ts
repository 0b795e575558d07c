import { find } from "../ui/dom.ts";
import { has, type Params, t } from "../ui/i18n.ts";
import type { Arguments, Reply, Route, Schemas } from "./routes.ts";

export type User = Schemas["account.User"];

/** A refusal by the server. Its message is in the reader's language. */
export class ApiError extends Error {
  readonly status: number;
  readonly code: string;
  readonly params: Params;

  constructor(status: number, { code = "unreachable", message = code, params = {} }: Partial<Refusal>) {
    super(has(`error.${code}`) ? t(`error.${code}`, params) : message);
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

let guest: User | undefined;
let pendingGuest: Promise<User> | undefined;

/** Gives the player, or null for a visitor who is not yet even a guest. */
export function me(): User | null {
  const user: User = guest ?? JSON.parse(find("#user").textContent);
  return user.id ? user : null;
}

/** Makes the visitor a guest if need be, and then fires "rejeu:guest" on the document. */
export async function ensureGuest(): Promise<User> {
  const known = me();
  if (known) return known;
  pendingGuest ??= send("POST /api/guests", { body: {} })
    .then((user) => {
      guest = user;
      document.dispatchEvent(new Event("rejeu:guest"));
      return user;
    })
    .catch((error: ApiError) => {
      if (error.code === "guestsOff") location.assign(`/signin?next=${encodeURIComponent(location.pathname)}`);
      throw error;
    })
    .finally(() => {
      pendingGuest = undefined;
    });
  return pendingGuest;
}

/** Calls the API. Anything but a GET first makes the visitor a guest. */
export async function api<R extends Route>(route: R, ...input: Arguments<R>): Promise<Reply<R>> {
  if (!route.startsWith("GET ")) await ensureGuest();
  return send(route, ...input);
}

/** Calls the API as whoever the visitor is. A file or a FormData goes as it is, all else as JSON. */
export async function send<R extends Route>(route: R, ...[input]: Arguments<R>): Promise<Reply<R>> {
  const [method, pattern] = route.split(" ");
  const { body, ...parameters } = { ...(input as Record<string, unknown> | undefined) };
  const path = pattern.replace(/\{(\w+)\}/g, (_, name) => encodeURIComponent(`${parameters[name]}`));
  const query = new URLSearchParams();
  for (const [name, value] of Object.entries(parameters)) {
    if (value !== undefined && !pattern.includes(`{${name}}`)) query.set(name, `${value}`);
  }
  const request: RequestInit = { method };
  if (body instanceof Blob || body instanceof FormData) {
    request.body = body;
  } else if (body !== undefined) {
    request.body = JSON.stringify(body);
    request.headers = { "Content-Type": "application/json" };
  }
  const reply = await fetch(`${query}` ? `${path}?${query}` : path, request).catch(() => {
    throw new ApiError(0, {});
  });
  if (!reply.ok) throw new ApiError(reply.status, await reply.json().catch(() => ({})));
  return reply.status === 204 ? (undefined as Reply<R>) : reply.json();
}

/** Repeats a task while the page is in view, until it returns false. After a refusal or a lost connection it goes on. */
export function poll(periodMs: number, task: () => Promise<unknown>): void {
  const turn = async () => {
    const result = document.hidden || (await task().catch((error) => error instanceof ApiError || reportError(error)));
    if (result !== false) setTimeout(turn, periodMs);
  };
  setTimeout(turn, periodMs);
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
