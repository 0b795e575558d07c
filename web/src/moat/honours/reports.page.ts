import { onClick } from "../../ui/dom.ts";
import { actAndRefresh } from "../../ui/refresh.ts";

onClick("[data-close]", ({ dataset: { close: id = "" } }) =>
  actAndRefresh("PUT /api/admin/reports/{id}/closed", { id }),
);
onClick("[data-reopen]", ({ dataset: { reopen: id = "" } }) =>
  actAndRefresh("DELETE /api/admin/reports/{id}/closed", { id }),
);
