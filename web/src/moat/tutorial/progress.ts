import { api } from "../../api/client.ts";
import { recall, remember } from "../../ui/storage.ts";

const STORAGE_KEY = "moat.lessons";

export function finishedLessons(): string[] {
  return recall(STORAGE_KEY)?.split(",") ?? [];
}

export function noteFinished(lesson: string): void {
  remember(STORAGE_KEY, [...new Set([...finishedLessons(), lesson])].join());
}

export async function startLesson(lesson: string): Promise<void> {
  const { id } = await api("POST /api/tutorial/{lesson}", { lesson });
  location.assign(`/matches/${id}`);
}
