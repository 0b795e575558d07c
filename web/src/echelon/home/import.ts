import { ApiError, api } from "../../api/client.ts";
import { boot } from "../../ui/dom.ts";
import { t } from "../../ui/i18n.ts";
import { goTo } from "../../ui/navigation.ts";

/** The key of the text for each `cause` of these refusals starts so. Their `reason` is only in English. */
const causeKeys: Record<string, string> = { badCareerFile: "echelon.import.", packPastLimits: "packs.fault." };

/** Opens the career that a file holds, or gives why it was refused. */
export async function importCareer(file: File): Promise<string | undefined> {
  const { maxBytes } = boot<{ maxBytes: number }>();
  // A server that refuses a large body early may cut the connection, which would hide its answer.
  if (file.size > maxBytes) return t("echelon.import.tooLarge", { mebibytes: maxBytes >> 20 });
  try {
    const { id } = await api("POST /api/echelon/drafts/import", { body: file });
    goTo(`/echelon/${id}/career`);
    return undefined;
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    const start = causeKeys[error.code];
    return start ? `${error.message} ${t(start + error.params.cause, error.params)}` : error.message;
  }
}
