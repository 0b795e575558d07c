import { call, register } from "../harness/index.ts";
import { button, type Row } from "./row.ts";

export const tournamentRows: Record<string, Row> = {
  "online/tournaments/new.page.ts": {
    async open({ page }) {
      await register(page, "Ada");
      await page.goto("/tournaments/new");
      return button(page, "Open the tournament");
    },
    typed: ["[name=name]", "Spring cup"],
    leaves: true,
  },
  "online/tournaments/tournament.page.ts": {
    async open({ page, newBrowser }) {
      const organiser = await newBrowser();
      await register(organiser, "Bob");
      const { id } = await call(organiser, "POST", "/api/tournaments", { name: "Cup", format: "swiss", teamSize: 2 });
      await register(page, "Ada");
      await page.goto(`/tournaments/${id}`);
      return button(page, "Enter");
    },
    typed: ["[name=team]", "Herons"],
  },
};
