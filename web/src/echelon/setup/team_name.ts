// The server takes a name as a template, in which {1}, {2} and {3} stand for the sponsors. Players only see names.

export const longestTemplate = 48;

const MARK = /\{(\d)\}/g;
const mark = (index: number) => `{${index + 1}}`;

export function nameOf(template: string, titles: string[]): string {
  return template.replace(MARK, (found, number) => titles[number - 1] ?? found);
}

/** Finds the sponsors in a typed name, whatever their case. The result may lack some of them. */
export function templateOf(name: string, titles: string[]): string {
  // The longest go first, since one brand may start with another.
  const longestFirst = [...titles.entries()].sort(([, a], [, b]) => b.length - a.length);
  let template = name.replace(/\s/g, " ").replace(/\p{C}/gu, "");
  for (const [index, title] of longestFirst) {
    // Brands hold only letters, digits and spaces, so they need no escaping.
    if (!template.includes(mark(index))) template = template.replace(new RegExp(title, "i"), mark(index));
  }
  return template;
}

/** Adds each sponsor that the name lacks: after those that it has, or else at its start. */
export function withAllSponsors(template: string, count: number): string {
  let whole = template.trim().replace(/ +/g, " ");
  for (let index = 0; index < count; index++) {
    if (whole.includes(mark(index))) continue;
    const last = [...whole.matchAll(MARK)].at(-1);
    const end = last && last.index + last[0].length;
    whole = end ? `${whole.slice(0, end)}–${mark(index)}${whole.slice(end)}` : `${mark(index)} ${whole}`.trim();
  }
  return whole;
}

/** Takes one sponsor out, with the sign that joined it to another, and numbers the rest again. */
export function withoutSponsor(template: string, index: number): string {
  const [gone, joint] = [`\\{${index + 1}\\}`, " ?[–&+/-] ?"];
  return template
    .replace(new RegExp(`(?<=\\})${joint}${gone}|${gone}(${joint}(?=\\{))?`), "")
    .replace(MARK, (found, number) => (number > index + 1 ? mark(number - 2) : found))
    .trim()
    .replace(/ +/g, " ");
}

/** Says whether a whole template holds a brace that stands for no sponsor. */
export function hasStrayBrace(template: string, count: number): boolean {
  let rest = template;
  for (let index = 0; index < count; index++) rest = rest.replace(mark(index), " ");
  return /[{}]/.test(rest);
}

export function suggestedTemplates(count: number): string[] {
  return ["{1}", "Team {1}", "{1} Cycling", "{1} Racing"].map((template) => withAllSponsors(template, count));
}
