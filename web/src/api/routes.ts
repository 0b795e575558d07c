// The types of the API's calls, derived from schema.d.ts, which scripts/api-types generates.

import type { components, paths } from "./schema.d.ts";

export type Schemas = components["schemas"];

type Operations = {
  [Path in keyof paths]: {
    [Method in keyof paths[Path] & string]: paths[Path][Method] extends { responses: unknown }
      ? { route: `${Uppercase<Method>} ${Path}` } & paths[Path][Method]
      : never;
  }[keyof paths[Path] & string];
}[keyof paths];

type ByRoute = { [Operation in Operations as Operation["route"]]: Operation };

/** A method and a path, as the server's `httpd.Route` spells them: "PUT /api/blocks/{id}". */
export type Route = keyof ByRoute;

type Content<MediaType extends string, Value = unknown> = { content: Record<MediaType, Value> };
type Json<Value> = Content<"application/json", Value>;
type Body<Request> = [Request] extends [never]
  ? { body?: never }
  : Request extends Json<infer Value>
    ? { body: Value }
    : { body: Request extends Content<"multipart/form-data"> ? FormData : Blob };
type Fields<Group> = [NonNullable<Group>] extends [never] ? unknown : NonNullable<Group>;

/** The parameters of a route's path and query, by name, and its `body`. */
export type Input<R extends Route> = Fields<ByRoute[R]["parameters"]["path"]> &
  Fields<ByRoute[R]["parameters"]["query"]> &
  Body<NonNullable<ByRoute[R]["requestBody"]>>;

export type Reply<R extends Route> = ByRoute[R]["responses"] extends
  | { 200: Json<infer Value> }
  | { 201: Json<infer Value> }
  ? Value
  : undefined;

/** What follows the route in a call: its input, which may be left out if no field of it is required. */
export type Arguments<R extends Route> = object extends Input<R> ? [input?: Input<R>] : [input: Input<R>];
