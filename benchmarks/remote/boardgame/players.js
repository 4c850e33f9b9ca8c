// node players.js PORT MATCHES SEATS RATE ROUNDS: plays with a socket for each seat, and replaces finished matches.
// It sends RATE moves a second, or with 0 plays flat out. Unless ROUNDS is 0, each match stops after that round.
// It speaks the wire protocol and keeps no copy of the game, so that it takes little from the server's cores.
// It reports what was played since its last report: once all are seated, once all have stopped, and for each input line.
const { createInterface } = require("node:readline");
const { io } = require("socket.io-client");

const [port, matches, seats, rate, rounds] = process.argv.slice(2).map(Number);
const site = `http://127.0.0.1:${port}`;
const waiting = []; // moves that are ready, oldest first
let [delays, turns, stopped, nextDue] = [[], 0, 0, 0];
let begin;
const begun = new Promise((resolve) => (begin = resolve));

async function post(path, body) {
  const headers = { "content-type": "application/json" };
  const answer = await fetch(`${site}/games/property/${path}`, { method: "POST", headers, body: JSON.stringify(body) });
  if (!answer.ok) throw new Error(`${path}: ${await answer.text()}`);
  return answer.json();
}

class Seat {
  constructor(number, table) {
    this.playerID = String(number);
    this.socket = io(`${site}/property`, { transports: ["websocket"], forceNew: true, reconnection: false });
    for (const failure of ["connect_error", "disconnect"]) {
      this.socket.on(failure, (why) => {
        throw new Error(`${failure}: ${why}`);
      });
    }
    this.socket.on("update", (matchID, state) => {
      if (matchID !== this.matchID) return;
      if (this.sent) delays.push(performance.now() - this.sent.due);
      if (this.sent?.type === "end") turns += 1;
      const endedIt = this.sent && state.ctx.gameover;
      this.sent = null;
      if (endedIt) newMatch(table);
      else this.move(state);
    });
  }

  async join(matchID) {
    const { playerID } = this;
    const { playerCredentials } = await post(`${matchID}/join`, { playerID, playerName: `player ${playerID}` });
    Object.assign(this, { matchID, credentials: playerCredentials });
    this.socket.emit("sync", matchID, playerID, playerCredentials, seats);
    return new Promise((resolve) => this.socket.once("sync", (_, { state }) => resolve(state)));
  }

  move({ G, ctx, _stateID }) {
    const { matchID, playerID, credentials } = this;
    if (ctx.gameover || ctx.currentPlayer !== playerID) return;
    if (rounds && ctx.turn > rounds * seats) {
      if (++stopped === matches) report();
      return;
    }
    const action = { type: "MAKE_MOVE", payload: { type: G.waiting, args: [], playerID, credentials } };
    const send = (due) => {
      this.sent = { type: G.waiting, due };
      this.socket.emit("update", action, _stateID, matchID, playerID);
    };
    if (rate) waiting.push(send);
    else send(performance.now());
  }
}

// Moves fall due evenly whatever the server does. One that finds nothing to send keeps its time.
function sendWhatIsDue() {
  for (; waiting.length && nextDue <= performance.now(); nextDue += 1000 / rate) waiting.shift()(nextDue);
}

function report() {
  const p99Ms = Float64Array.from(delays).sort()[Math.floor(0.99 * delays.length)];
  console.log(JSON.stringify({ moves: delays.length, turns, p99Ms }));
  [delays, turns] = [[], 0];
}

async function newMatch(table) {
  const { matchID } = await post("create", { numPlayers: seats, unlisted: true });
  const [state] = await Promise.all(table.map((seat) => seat.join(matchID)));
  begun.then(() => table.forEach((seat) => seat.move(state)));
}

async function main() {
  for (let match = 0; match < matches; match++) {
    const table = [];
    for (let number = 0; number < seats; number++) table.push(new Seat(number, table));
    await newMatch(table);
  }
  begin();
  nextDue = performance.now();
  if (rate) setInterval(sendWhatIsDue, 1);
  report();
  createInterface({ input: process.stdin })
    .on("line", report)
    .on("close", () => process.exit());
}

main();
