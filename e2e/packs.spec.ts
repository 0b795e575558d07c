import { readFile } from "node:fs/promises";
import { call, expect, expectPresentable, test } from "./harness/index.ts";

const ATTRIBUTES =
  "Plaine;Vallons;Moyenne montagne;Montagne;Pavés;CLM;Prologue;Sprint;Accélération;Endurance;Résistance;Récupération;Descente;Échappée;Placement";
const RATINGS = Array(15).fill(70).join(";");

/** Two fictional riders as a French spreadsheet saves them, with a column that nobody could guess. */
function riders(salary: string) {
  const text = `Notre club\r\n\r\nNom;Pays;Naissance;Taille;Poids;Paie;${ATTRIBUTES}\r
Zoé <b>Quenaton</b>;FR;03/04/1999;170;58,5;250 000,50;${RATINGS}\r
Bo Larkmere;GB;05/06/2001;184;77;${salary};${RATINGS}\r\n`;
  return { name: "Notre club.csv", mimeType: "text/csv", buffer: Buffer.from(text, "latin1") };
}

test("riders from a spreadsheet become a pack, once their faults are mended", async ({ page }) => {
  await page.goto("/echelon/packs");
  const picker = page.getByLabel("Choose files");
  await picker.setInputFiles(riders("-5"));
  await expect(page.getByRole("heading", { name: "1 thing to mend" })).toBeVisible();
  await page.getByText("Not read: Paie").click();
  await expect(page.getByText("Zoé <b>Quenaton</b> · Bo Larkmere").first()).toBeVisible();
  await expectPresentable(page);

  await page.getByLabel("Salary (€)", { exact: true }).selectOption("Paie");
  await expect(page.getByRole("heading", { name: "2 things to mend" })).toBeVisible();
  await page.getByLabel("03/04/2026 means").selectOption("3 April");
  await expect(page.getByRole("heading", { name: "1 thing to mend" })).toBeVisible();
  await expect(page.getByRole("row", { name: "Notre club.csv 5 Salary (€) -5 is negative." })).toBeVisible();
  expect(await call(page, "GET", "/api/packs")).toHaveLength(2);

  await picker.setInputFiles(riders("180 000"));
  await expect(page.getByText("Teams: 8. Riders: 128.")).toBeVisible();
  await page.getByLabel("Take the rest from").selectOption("default");
  await expect(page.getByText("Teams: 36. Riders: 614.")).toBeVisible();
  await page.getByLabel("Name of the pack").fill("Sunday league");
  await page.getByRole("button", { name: "Add to my packs" }).click();
  const card = page.getByRole("listitem").filter({ hasText: "Sunday league" });
  await expect(card).toContainText("614");

  const downloading = page.waitForEvent("download");
  await card.getByRole("link", { name: "Workbook" }).click();
  const download = await downloading;
  const buffer = await readFile(await download.path());
  await picker.setInputFiles({ name: download.suggestedFilename(), mimeType: "application/octet-stream", buffer });
  await expect(page.getByRole("heading", { name: "“Sunday league” is ready" })).toBeVisible();

  const notes = { name: "notes.csv", mimeType: "text/csv", buffer: Buffer.from("To do,When\nJerseys,May\n") };
  await picker.setInputFiles([{ name: "ours.xlsx", mimeType: "application/octet-stream", buffer }, notes]);
  await expect(page.getByRole("row", { name: "notes.csv This sheet is not used." })).toBeVisible();
  await page.getByRole("region", { name: "notes.csv" }).getByRole("combobox").selectOption("Leave out");
  await expect(page.getByRole("heading", { name: "“Sunday league” is ready" })).toBeVisible();

  await card.getByRole("button", { name: "Delete" }).click();
  await page.getByRole("dialog").getByRole("button", { name: "Delete" }).click();
  await expect(card).toHaveCount(0);
});

test("a list of names and prices is completed, and what was invented can be changed", async ({ page }) => {
  const file = (text: string) => ({ name: "Fantasy.csv", mimeType: "text/csv", buffer: Buffer.from(text) });
  const picker = page.getByLabel("Choose files");
  await page.goto("/echelon/packs");
  await picker.setInputFiles(file("Coureur;Pays\nA;Atlantis\nB;Atlantis\nC;Atlantis"));
  await expect(page.getByRole("row", { name: /Atlantis.*3 times. Also line 3, line 4/ })).toBeVisible();

  await picker.setInputFiles(file("Coureur;Équipe;Prix\nVERRIN Aldo;Nord;42\nKESTRANE Léo;Les Rouleurs;7\nTotal;;49"));
  await expect(page.getByText("Not taken for riders: “Total” (line 4)")).toBeVisible();
  await expect(page.getByRole("row", { name: "Salary (€), 15 ratings 2 From the price" })).toBeVisible();
  await expectPresentable(page);
  const born = page.getByLabel("VERRIN Aldo: Date of birth");
  const drawn = await born.inputValue();
  await page.getByRole("button", { name: "Draw again" }).click();
  await expect(born).not.toHaveValue(drawn);
  await page.getByLabel("Country of those who have none").selectOption("Belgium");
  await expect(page.getByLabel("KESTRANE Léo: Country")).toHaveValue("BE");

  const sprint = page.getByLabel("VERRIN Aldo: Sprint");
  await sprint.fill("900");
  await sprint.blur();
  await expect(page.getByRole("row", { name: "VERRIN Aldo Sprint 900 is outside" })).toBeVisible();
  await sprint.fill("93");
  await sprint.blur();
  await expect(sprint).toHaveAttribute("data-from", "choice");
  await page.getByLabel("Number of teams").fill("10");
  await page.getByLabel("Number of teams").blur();
  await expect(page.getByText("Teams: 10.")).toBeVisible();
  await page.getByRole("button", { name: "Add to my packs" }).click();

  const card = page.getByRole("listitem").filter({ hasText: "Fantasy" });
  await card.getByRole("link", { name: "Draft from it" }).click();
  await page.getByRole("button", { name: "Draft alone" }).click();
  await expect(page.locator("#subtitle")).toContainText("Fantasy");
});

test("an upload is told from the shipped pack of the same name", async ({ page }) => {
  const uploaded = "Uploaded by a player";
  await page.goto("/echelon/packs");
  await page.getByLabel("Choose files").setInputFiles({ ...riders("180 000"), name: "Grand Départ.csv" });
  await page.getByLabel("03/04/2026 means").selectOption("3 April");
  await page.getByRole("button", { name: "Add to my packs" }).click();
  await page.getByRole("listitem").filter({ hasText: uploaded }).getByRole("link", { name: "Draft from it" }).click();
  await expect(page.getByRole("radio", { name: /Grand Départ.*Comes with Rejeu/ })).not.toBeChecked();
  await expect(page.getByRole("radio", { name: /Grand Départ.*Uploaded/ })).toBeChecked();
  await page.getByRole("button", { name: "Draft alone" }).click();
  await expect(page.locator("#subtitle")).toContainText(`Grand Départ ${uploaded}`);
  await expect(page.locator("#expiry")).toContainText("deleted 14 days after its last change");
  await page.goto("/echelon");
  await expect(page.locator(".kept-name")).toContainText(new RegExp(`${uploaded}.*Deleted unless`, "s"));
  await page.goto("/");
  await expect(page.getByText(/Grand Départ/)).toContainText(uploaded);
});

test("refused files are explained in French", async ({ newBrowser }) => {
  const page = await newBrowser({ locale: "fr-FR" });
  const file = (name: string, text: string) => ({ name, mimeType: "text/plain", buffer: Buffer.from(text) });
  await page.goto("/echelon");
  for (const [text, cause] of [
    ["id,name", "Ce n’est pas un fichier de carrière."],
    ["REJEU CAREER\x01abc", "Il est endommagé ou incomplet."],
    ["REJEU CAREER\x03", "Il vient d’une version de Rejeu plus récente"],
  ]) {
    await page.locator("#import").setInputFiles(file("a.echelon", text));
    await expect(page.locator("#import-refusal")).toContainText(`Ce fichier n’a pas été importé. ${cause}`);
  }
  await page.goto("/echelon/packs");
  await page.locator("#files").setInputFiles(file("pack.toml", "season 2026"));
  await expect(page.locator(".faults td").last()).toHaveText(/^Ce n’est pas du TOML valide.*guillemets droits\.$/);
});
