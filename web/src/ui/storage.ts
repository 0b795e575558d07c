// What this browser remembers, for good or for one tab. It may forbid storage or have none left, and then remembers nothing.

type Store = "localStorage" | "sessionStorage";

export function recall(key: string, store: Store = "localStorage"): string | undefined {
  try {
    return globalThis[store].getItem(key) ?? undefined;
  } catch {
    return undefined;
  }
}

export function recallJSON<T>(key: string, store?: Store): T | undefined {
  try {
    return JSON.parse(recall(key, store) ?? "null") ?? undefined;
  } catch {
    return undefined;
  }
}

export function remember(key: string, value: string, store: Store = "localStorage"): void {
  try {
    globalThis[store].setItem(key, value);
  } catch {
    // No caller depends on it.
  }
}
