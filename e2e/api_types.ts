// Checked by tsc and never run: each of these mistakes must fail to compile.

import { api } from "../web/src/api/client.ts";

// @ts-expect-error: no such method on this path
await api("PUT /api/me");
// @ts-expect-error: the path's parameter is missing
await api("GET /api/lobbies/{id}");
// @ts-expect-error: no such query parameter
await api("GET /api/replays", { ours: true });
// @ts-expect-error: the body is missing
await api("POST /api/search", {});
// @ts-expect-error: not a value of this field
await api("POST /api/search", { body: { mode: "5v5" } });
// @ts-expect-error: the route takes no body
await api("DELETE /api/search", { body: {} });
// @ts-expect-error: no such field in the reply
(await api("GET /api/me")).nickname;
// @ts-expect-error: the route takes a form
await api("POST /api/packs", { body: new Blob() });
// @ts-expect-error: the file is missing
await api("POST /api/replays", {});
// @ts-expect-error: a pack with faults has no entry
(await api("POST /api/packs/preview", { body: new FormData() })).entry.key;
