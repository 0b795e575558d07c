import { boot, onClick } from "../../ui/dom.ts";
import { actAndRefresh } from "../../ui/refresh.ts";

const { id } = boot<{ id: string }>();

onClick("#open", () => actAndRefresh("POST /api/echelon/drafts/{id}/open", { id }));
