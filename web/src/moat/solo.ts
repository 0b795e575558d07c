import { api } from "../api/client.ts";
import type { Schemas } from "../api/routes.ts";
import { goTo } from "../ui/navigation.ts";
import { recallJSON, remember } from "../ui/storage.ts";

type Solo = Schemas["moat.Solo"];

/** The fields of the home page's form. */
type Choices = Record<string, string>;

const STORAGE_KEY = "rejeu.solo";

export async function startSolo(solo: Solo): Promise<void> {
  const { id } = await api("POST /api/moat/matches", { body: solo });
  goTo(`/matches/${id}`);
}

export function toSolo({ race, bot1, bot2, bot3, size, tuning, map }: Choices): Solo {
  return {
    race,
    opponents: [bot1, bot2, bot3].filter(Boolean).map((bot) => ({ bot })),
    size: Number(size ?? 0),
    tuning: Number(tuning ?? 0),
    mapCode: map || undefined,
  };
}

export function recallChoices(): Choices {
  return recallJSON<Choices>(STORAGE_KEY) ?? {};
}

export function rememberChoices(choices: Choices): void {
  remember(STORAGE_KEY, JSON.stringify(choices));
}
