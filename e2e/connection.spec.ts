// The match connection against a scripted socket and a hand-driven clock: no browser, no server.
import { mock } from "node:test";
import { expect, test } from "@playwright/test";
import { Connection } from "../web/src/match/connection.ts";

class ScriptedSocket {
  static OPEN = 1;
  static all = [];
  readyState = 1;
  sent = [];

  constructor(url) {
    this.query = url.searchParams;
    ScriptedSocket.all.push(this);
  }
  send(text) {
    this.sent.push(JSON.parse(text));
  }
  close() {
    this.readyState = 3;
  }
  receive(message) {
    this.onmessage?.({ data: JSON.stringify(message) });
  }
  get orders() {
    return this.sent.filter(({ type }) => type === "order").map(({ n, order }) => `${n} ${order}`);
  }
}

const welcome = (nextOrder, resumed) => ({ type: "welcome", nextOrder, resumed });
const latest = () => ScriptedSocket.all.at(-1);

/** Runs a script with the browser's globals replaced, and nothing else in between. */
function scripted(title, script) {
  test(title, () => {
    const { WebSocket, location } = globalThis;
    Object.assign(globalThis, { WebSocket: ScriptedSocket, location: { href: "http://rejeu.test/" } });
    mock.timers.enable({ apis: ["setTimeout", "setInterval"] });
    ScriptedSocket.all = [];
    const heard = [];
    const connection = new Connection(
      { kind: "match", id: "m" },
      {
        view() {},
        state: (state) => heard.push(state),
        acknowledged: (order) => heard.push(`ack ${order}`),
        refused: (code, order) => heard.push(`${code} ${order}`),
      },
    );
    try {
      script(connection, heard);
    } finally {
      connection.close();
      mock.timers.reset();
      Object.assign(globalThis, { WebSocket, location });
    }
  });
}

function dropAndRetry() {
  latest().onclose();
  mock.timers.tick(200);
}

scripted("orders survive a reconnection, each once", (connection, heard) => {
  connection.order("early");
  latest().receive(welcome(7, false));
  connection.order("journaled");
  connection.order("lost");
  latest().receive({ type: "ack", n: 7 });
  expect(latest().orders).toEqual(["7 early", "8 journaled", "9 lost"]);
  dropAndRetry();
  connection.order("offline");
  latest().receive(welcome(9, true));
  expect(latest().orders).toEqual(["9 lost", "10 offline"]);
  expect(latest().query.get("client")).toBe(ScriptedSocket.all[0].query.get("client"));
  expect(latest().query.get("retry")).toBe("1");
  latest().receive({ type: "ack", n: 10 });
  latest().receive({ type: "refused", n: 9, code: "cannotAfford" });
  expect(heard.filter((event) => event.includes(" "))).toEqual([
    "ack early",
    "ack journaled",
    "ack lost",
    "ack offline",
    "cannotAfford lost",
  ]);
});

scripted("an order in doubt is not sent again after another tab has played", (connection, heard) => {
  latest().receive(welcome(1, false));
  connection.order("doubtful");
  dropAndRetry();
  latest().receive(welcome(5, false));
  connection.order("fresh");
  expect(latest().orders).toEqual(["5 fresh"]);
  expect(heard).toContain("replaced doubtful");
});

scripted("it notices when only its own half of the connection stops", (connection, heard) => {
  const first = latest();
  first.receive(welcome(1, false));
  for (let beat = 0; beat < 10; beat++) {
    mock.timers.tick(2000);
    first.receive({ type: "pong", t: first.sent.at(-1).t });
  }
  expect(connection.state).toBe("open");
  for (let tick = 0; tick < 62; tick++) {
    first.receive({ type: "view", tick, side: 0, view: {} });
    mock.timers.tick(100);
  }
  expect(heard).toEqual(["open", "reconnecting"]);
  expect(latest()).not.toBe(first);
});

scripted("a farewell is final", (connection) => {
  latest().receive({ type: "bye", code: "replaced" });
  mock.timers.tick(60_000);
  expect([connection.state, ScriptedSocket.all.length]).toEqual(["closed", 1]);
});

scripted("a resignation is repeated until the table shows it", (connection) => {
  const resignations = () => latest().sent.filter(({ type }) => type === "resign").length;
  latest().receive({ ...welcome(1, false), seat: 0 });
  connection.request({ type: "resign" });
  latest().receive({ type: "table", table: { seats: [{ playing: true }] } });
  mock.timers.tick(2000);
  expect(resignations()).toBe(2);
  latest().receive({ type: "table", table: { seats: [{ playing: false }] } });
  mock.timers.tick(2000);
  expect(resignations()).toBe(2);
});
