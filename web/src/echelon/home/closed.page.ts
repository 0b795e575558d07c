import { api } from "../../ui/api.ts";
import { boot, onClick } from "../../ui/dom.ts";
import { attempt } from "../../ui/feedback.ts";
import { draftPath } from "../shared/model.ts";

onClick("#open", () =>
  attempt(async () => {
    await api("POST", draftPath(boot<{ id: string }>().id, "/open"));
    location.reload();
  }),
);
