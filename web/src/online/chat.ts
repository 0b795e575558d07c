import { api } from "../ui/api.ts";
import { find, h, onClick } from "../ui/dom.ts";
import { onSubmit } from "../ui/feedback.ts";
import { t } from "../ui/i18n.ts";
import { act } from "./actions.ts";
import type { Message } from "./state.ts";

/** Brings the page's chat to life. The result shows a room's messages, or hides the chat if given none. */
export function mountChat(path: string): (messages: Message[] | undefined) => void {
  const panel = find("#chat");
  const log = find(".chat-log");
  onClick("[data-phrase]", ({ dataset }) => act("POST", path, { phrase: dataset.phrase }));
  const form = panel.querySelector("form");
  if (form) {
    const input = find("input", HTMLInputElement, form);
    onSubmit(form, async () => {
      const text = input.value;
      if (text.trim()) await api("POST", path, { text });
      if (input.value.startsWith(text)) input.value = input.value.slice(text.length);
    });
  }

  // Lines are added, never rewritten, so that a screen reader says each once.
  let lines = new Map<string, HTMLElement>();
  return (messages) => {
    panel.hidden = !messages;
    const atEnd = log.scrollHeight - log.scrollTop - log.clientHeight < 24;
    const previous = lines;
    lines = new Map();
    for (const message of messages ?? []) {
      const key = `${message.number} ${message.from.id}`;
      lines.set(key, previous.get(key) ?? line(message));
    }
    for (const [key, element] of previous) if (!lines.has(key)) element.remove();
    for (const element of lines.values()) if (!element.isConnected) log.append(element);
    if (atEnd) log.scrollTop = log.scrollHeight;
  };
}

function line({ from, phrase, text }: Message): HTMLElement {
  return h(
    "p",
    null,
    h("b", null, h("bdi", null, from.name)),
    " ",
    h("bdi", null, phrase ? t(`phrase.${phrase}`) : text),
  );
}
