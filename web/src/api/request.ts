import { checkServer, reportUnreachable } from "./status.ts";

/** A request that takes this long has the connection checked, again and again. */
const SLOW_MS = 4000;
const LONGEST_MS = 90_000;

export interface Answer {
  status: number;
  text: string;
}

/** Fetches from the server. It gives nothing, and reports a lost connection, if no whole answer comes. */
export async function request(address: string, options: RequestInit = {}): Promise<Answer | undefined> {
  const aborter = new AbortController();
  const began = Date.now();
  let timer = 0;
  let settled = false;
  const watch = async () => {
    const isAlive = (await checkServer()) && Date.now() - began < LONGEST_MS;
    if (settled) return;
    if (isAlive) timer = window.setTimeout(watch, SLOW_MS);
    else aborter.abort();
  };
  // An upload may fill a slow line for minutes, and starve the check.
  const isUpload = options.body instanceof Blob || options.body instanceof FormData;
  if (!isUpload) timer = window.setTimeout(watch, SLOW_MS);
  try {
    const reply = await fetch(address, { ...options, signal: aborter.signal });
    const answer = { status: reply.status, text: await reply.text() };
    if (!isFromProxy(reply)) return answer;
  } catch {
    // The browser does not say why.
  } finally {
    settled = true;
    clearTimeout(timer);
  }
  reportUnreachable();
  return undefined;
}

/** A proxy answers for a server that is down, and never in JSON. */
function isFromProxy({ status, headers }: Response): boolean {
  return status >= 502 && status <= 504 && !headers.get("Content-Type")?.includes("json");
}
