// node players.js PORT MATCHES SEATS: plays flat out with a socket for each seat, and replaces finished matches.
// It speaks the wire protocol and keeps no copy of the game, so that it takes little from the server's cores.
// It prints the moves acknowledged so far once all are seated, and again for each line of input.
const { createInterface } = require("node:readline");
const { io } = require("socket.io-client");

const [port, matches, seats] = process.argv.slice(2).map(Number);
const site = `http://127.0.0.1:${port}`;
let moves = 0;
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
      if (this.waits) moves += 1;
      const endedIt = this.waits && state.ctx.gameover;
      this.waits = false;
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
    this.waits = true;
    const action = { type: "MAKE_MOVE", payload: { type: G.waiting, args: [], playerID, credentials } };
    this.socket.emit("update", action, _stateID, matchID, playerID);
  }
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
  console.log(moves);
  createInterface({ input: process.stdin })
    .on("line", () => console.log(moves))
    .on("close", () => process.exit());
}

main();
