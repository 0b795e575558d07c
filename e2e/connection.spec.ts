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
const realTime = (nextOrder, resumed) => ({ ...welcome(nextOrder, resumed), role: "player", seat: 1, intervalMs: 100 });
const table = (status) => ({ type: "table", table: { status, seats: [] } });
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
        bye: (code) => heard.push(code),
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

function play(nextOrder, resumed, status) {
  latest().receive(realTime(nextOrder, resumed));
  latest().receive(table(status));
}

scripted("kept orders wait through a pause, a countdown and a second cut", (connection) => {
  play(1, false, "running");
  connection.order("lost");
  dropAndRetry();
  connection.order("offline");
  play(1, true, "paused");
  latest().receive(table("countdown"));
  expect(latest().orders).toEqual([]);
  dropAndRetry();
  play(1, true, "countdown");
  latest().receive(table("running"));
  connection.order("next");
  expect(latest().orders).toEqual(["1 lost", "2 offline", "3 next"]);
});

scripted("an order that meets a pause is given again, unless a later one was taken", (connection, heard) => {
  const refuse = (n) => latest().receive({ type: "refused", n, code: "paused" });
  play(1, false, "running");
  for (const order of ["a", "b"]) connection.order(order);
  refuse(1);
  latest().receive(table("dropped"));
  refuse(2);
  latest().receive({ type: "ack", n: 2 });
  latest().receive(table("running"));
  refuse(3);
  latest().receive({ type: "ack", n: 4 });
  expect(latest().orders).toEqual(["1 a", "2 b", "3 a", "4 b"]);
  expect(heard).toEqual(["open", "paused a", "ack b"]);
});

scripted("many kept orders leave within the server's limit, and their number has one", (connection, heard) => {
  for (let order = 1; order <= 1001; order++) connection.order(order);
  expect(heard).toEqual(["tooFast 1001"]);
  play(1, false, "running");
  for (let second = 0; second < 60; second++) {
    expect(latest().orders.length).toBeLessThanOrEqual(100 + 20 * second);
    latest().receive({ type: "pong", t: 0 });
    mock.timers.tick(1000);
  }
  expect(latest().orders).toEqual(Array.from({ length: 1000 }, (_, index) => `${index + 1} ${index + 1}`));
});

scripted("a player never comes back as a spectator", (connection, heard) => {
  play(1, false, "running");
  dropAndRetry();
  expect(latest().query.get("seat")).toBe("1");
  latest().receive({ type: "welcome", role: "spectator", seat: -1 });
  expect([connection.state, heard.at(-1)]).toEqual(["closed", "seatLost"]);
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
