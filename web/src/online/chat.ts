import type { Schemas } from "../api/routes.ts";
import { find, h, type Markup, onClick } from "../ui/dom.ts";
import { attempt, onSubmit } from "../ui/feedback.ts";
import { t } from "../ui/i18n.ts";
import { render } from "../ui/render.ts";

import type { Message } from "./state.ts";

/** Sends what the player says in the page's chat. */
export function onChat(send: (body: Schemas["chat.Speech"]) => Promise<unknown>): void {
  onClick("[data-phrase]", ({ dataset }) => attempt(() => send({ phrase: dataset.phrase })));
  onSubmit(".chat-form", async (_, form) => {
    const input = find("input", HTMLInputElement, form);
    const text = input.value;
    if (text.trim()) await send({ text });
    if (input.value.startsWith(text)) input.value = input.value.slice(text.length);
  });
}

/** Shows a room's messages, or hides the chat if given none. */
export function showChat(messages: Message[] | undefined): void {
  const log = find(".chat-log");
  find("#chat").hidden = !messages;
  const atEnd = log.scrollHeight - log.scrollTop - log.clientHeight < 24;
  render(log, messages?.map(line));
  if (atEnd) log.scrollTop = log.scrollHeight;
}

/** The key keeps a line as it is while older ones go, so that a screen reader says each once. */
function line({ number, from, phrase, text }: Message): Markup {
  return h(
    "p",
    { key: `${number} ${from.id}` },
    h("b", null, h("bdi", null, from.name)),
    " ",
    h("bdi", null, phrase ? t(`phrase.${phrase}`) : text),
  );
}
