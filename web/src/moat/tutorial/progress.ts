import { api } from "../../api/client.ts";
import { recall, remember } from "../../ui/storage.ts";

const STORAGE_KEY = "moat.lessons";

export function finishedLessons(): string[] {
  return recall(STORAGE_KEY)?.split(",") ?? [];
}

export function noteFinished(lesson: string): void {
  remember(STORAGE_KEY, [...new Set([...finishedLessons(), lesson])].join());
}

/** The page of a lesson: the learner's unfinished match of it, unless that is the one to `replace`, or else a new one. */
export async function lessonAddress(lesson: string, replace?: string): Promise<string> {
  const { id } = await api("POST /api/tutorial/{lesson}", { lesson, resume: true, ...(replace && { replace }) });
  return `/matches/${id}`;
}
