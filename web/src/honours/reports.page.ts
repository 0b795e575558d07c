import { api, type Method } from "../ui/api.ts";
import { onClick } from "../ui/dom.ts";
import { attempt } from "../ui/feedback.ts";

async function setClosed(method: Method, report: string | undefined): Promise<void> {
  await api(method, `/api/admin/reports/${report}/closed`);
  location.reload();
}

onClick(".bug-report [data-close]", ({ dataset }) => attempt(() => setClosed("PUT", dataset.close)));
onClick(".bug-report [data-reopen]", ({ dataset }) => attempt(() => setClosed("DELETE", dataset.reopen)));
