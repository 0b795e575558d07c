import { call, expect, expectAccessible, PASSWORD, register, submitAccount, test } from "./harness/index.ts";

const MARKUP = `<img src=x onerror=a()>`;

test("a guest takes a name, keeps it in an account, and deletes that from another browser", async ({
  page,
  newBrowser,
}) => {
  await page.goto("/account");
  await page.getByRole("textbox", { name: "Name" }).fill(MARKUP);
  await page.getByRole("button", { name: "Change my name" }).click();
  await expect(page.getByRole("heading", { level: 1 })).toContainText(MARKUP);

  await page.getByRole("link", { name: "Create an account" }).click();
  await page.getByLabel("Password").fill(PASSWORD);
  await page.getByRole("button", { name: "Create my account" }).click();
  await expect(page).not.toHaveURL(/signup/);
  await page.getByRole("link", { name: MARKUP }).click();
  await page.getByLabel("What it is for").fill("my bot");
  await page.getByRole("button", { name: "Make a token" }).click();
  await expect(page.getByRole("dialog")).toContainText("rejeu_");
  await page.getByRole("button", { name: "Copy" }).click();
  await expect(page.getByText("Copied.")).toBeAttached();
  await page.getByRole("button", { name: "Close" }).click();
  await expect(page.getByRole("button", { name: "Revoke" })).toBeVisible();
  await page.getByRole("button", { name: "Sign out" }).click();
  await expect(page.getByRole("link", { name: "Sign in" })).toBeVisible();

  const away = await newBrowser();
  await away.goto("/signin?next=/account");
  await submitAccount(away, MARKUP.toUpperCase(), "not the one");
  await expect(away.getByRole("alert")).toHaveText("The name or the password is wrong.");
  await away.getByLabel("Password").fill(PASSWORD);
  await away.keyboard.press("Enter");
  await away.getByRole("button", { name: "Delete my account" }).click();
  await away.getByRole("dialog").getByLabel("Password").fill(PASSWORD);
  await away.keyboard.press("Enter");
  await expect(away.getByRole("link", { name: "Sign in" })).toBeVisible();
});

test("an admin edits, compares, activates and rolls back a tuning", async ({ page, server }) => {
  await register(page, "Ada");
  server.run("admin", "grant", "Ada");
  await page.goto("/admin/tunings/1");
  await page.getByLabel("Find a row").fill("ranged.range");
  await page.getByLabel("ranged.range").fill("8");
  await page.getByLabel("Name of the copy").fill("Longbows");
  await page.getByRole("button", { name: "Save the copy" }).click();
  await expect(page.getByRole("alert")).toContainText("ranged.range: 8 must be less than combat.acquisition_range");

  await page.getByLabel("ranged.range").fill("6.5");
  await page.getByRole("button", { name: "Save the copy" }).click();
  await expect(page.locator("#differences tbody tr")).toHaveText(["ranged.range56.5cells"]);
  await page.getByRole("button", { name: "Activate" }).click();
  await page.getByRole("dialog").getByRole("button", { name: "Activate" }).click();
  const active = page.getByRole("listitem").filter({ has: page.getByText("active", { exact: true }) });
  await expect(active).toContainText("Longbows");
  await page.getByRole("button", { name: "Roll back" }).click();
  await page.getByRole("dialog").getByRole("button", { name: "Activate" }).click();
  await expect(active).toContainText("Standard");

  const file = { name: "quick.toml", mimeType: "application/toml", buffer: Buffer.from("worker.speed = 3") };
  await page.getByLabel("A TOML file").setInputFiles(file);
  await page.getByRole("button", { name: "Import and compare" }).click();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("#4 quick");

  await page.getByRole("button", { name: "Français" }).click();
  await expect(page.locator("html")).toHaveAttribute("lang", "fr");
  await expect(call(page, "POST", "/api/admin/tunings", { name: "Nul", values: { "worker.hp": 0 } })).rejects.toThrow(
    "0 n’est pas entre 1 et",
  );
});

test.describe("on a private server", () => {
  test.use({ serverFlags: ["--signup=invite"] });

  test("an admin's link lets one person in", async ({ page, server, newBrowser }) => {
    const { password } = JSON.parse(server.run("admin", "create", "Ada", "--json"));
    server.run("admin", "grant", "Ada");
    await page.goto("/admin");
    await submitAccount(page, "Ada", password);
    await page.getByRole("button", { name: "Make a link" }).click();
    const link = await page.getByRole("dialog").locator("code").innerText();

    const friend = await newBrowser();
    await friend.goto("/signup");
    await expect(friend.getByText("This server is private.")).toBeVisible();
    await expectAccessible(friend);
    await friend.goto(link);
    await expectAccessible(friend);
    await submitAccount(friend, "Bea");
    await expect(friend.getByRole("button", { name: "Play" })).toBeVisible();
  });
});
