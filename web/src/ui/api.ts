import { find } from "./dom.ts";
import { has, type Params, t } from "./i18n.ts";

export interface User {
  id: string;
  name: string;
  guest: boolean;
  admin: boolean;
  bot: boolean;
}

export type Method = "GET" | "POST" | "PUT" | "PATCH" | "DELETE";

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

let user: User | undefined;
let arrival: Promise<User> | undefined;

/** Gives the player, or null for a visitor who is not yet even a guest. */
export function me(): User | null {
  user ??= JSON.parse(find("#user").textContent) as User;
  return user.id ? user : null;
}

/** Makes the visitor a guest if need be, and then fires "rejeu:guest" on the document. */
export async function ensureGuest(): Promise<User> {
  const known = me();
  if (known) return known;
  arrival ??= send<User>("POST", "/api/guests", {})
    .then((guest) => {
      user = guest;
      document.dispatchEvent(new Event("rejeu:guest"));
      return guest;
    })
    .catch((error: ApiError) => {
      if (error.code === "guestsOff") location.assign(`/signin?next=${encodeURIComponent(location.pathname)}`);
      throw error;
    })
    .finally(() => {
      arrival = undefined;
    });
  return arrival;
}

/** Calls the API. Anything but a GET first makes the visitor a guest. */
export async function api<T = void>(method: Method, path: string, body?: unknown): Promise<T> {
  if (method !== "GET") await ensureGuest();
  return send<T>(method, path, body);
}

/** Calls the API as whoever the visitor is. A file or a FormData goes as it is, all else as JSON. */
export async function send<T = void>(method: Method, path: string, body?: unknown): Promise<T> {
  const request: RequestInit = { method };
  if (body instanceof Blob || body instanceof FormData) {
    request.body = body;
  } else if (body !== undefined) {
    request.body = JSON.stringify(body);
    request.headers = { "Content-Type": "application/json" };
  }
  const reply = await fetch(path, request).catch(() => {
    throw new ApiError(0, {});
  });
  if (!reply.ok) throw new ApiError(reply.status, await reply.json().catch(() => ({})));
  return (reply.status === 204 ? undefined : await reply.json()) as T;
}

export function socketURL(path: string): string {
  return `${location.protocol === "https:" ? "wss" : "ws"}://${location.host}${path}`;
}
