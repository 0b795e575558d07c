import { api } from "../../ui/api.ts";

const STORAGE_KEY = "moat.lessons";

export function finishedLessons(): string[] {
  try {
    return localStorage.getItem(STORAGE_KEY)?.split(",") ?? [];
  } catch {
    return [];
  }
}

export function noteFinished(lesson: string): void {
  try {
    localStorage.setItem(STORAGE_KEY, [...new Set([...finishedLessons(), lesson])].join());
  } catch {
    // Without storage, the list of lessons shows no ticks.
  }
}

export async function startLesson(lesson: string): Promise<void> {
  const { id } = await api<{ id: string }>("POST", `/api/tutorial/${lesson}`);
  location.assign(`/matches/${id}`);
}
