import { api } from "../../api/client.ts";
import { boot } from "../../ui/dom.ts";
import { openPage } from "../shared/load.ts";
import { Screen } from "./screen.ts";

const { id, link } = boot<{ id: string; link: string }>();

await openPage(
  () => api("GET /api/echelon/drafts/{id}", { id }),
  (lobby) => new Screen(lobby, link),
);
