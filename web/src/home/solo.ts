import { api } from "../ui/api.ts";

export interface Solo {
  race?: string;
  opponents?: { bot: string }[];
  size?: number;
  tuning?: number;
  tile?: number;
}

/** The fields of the home page's form. */
type Choices = Record<string, string>;

const STORAGE_KEY = "rejeu.solo";

export async function startSolo(solo: Solo): Promise<void> {
  const { id } = await api<{ id: string }>("POST", "/api/moat/matches", solo);
  location.assign(`/matches/${id}`);
}

export function toSolo({ race, bot1, bot2, bot3, size, tuning }: Choices): Solo {
  return {
    race,
    opponents: [bot1, bot2, bot3].filter(Boolean).map((bot) => ({ bot })),
    size: Number(size ?? 0),
    tuning: Number(tuning ?? 0),
  };
}

// A browser may forbid storage, or have none left; the choices are then only those on the page.
export function recallChoices(): Choices {
  try {
    return JSON.parse(localStorage.getItem(STORAGE_KEY) ?? "{}") ?? {};
  } catch {
    return {};
  }
}

export function rememberChoices(choices: Choices): void {
  try {
    localStorage.setItem(STORAGE_KEY, JSON.stringify(choices));
  } catch {
    // As above.
  }
}
