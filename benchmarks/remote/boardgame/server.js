// boardgame.io on loopback, in memory, with a small property game: throw, pay rent, buy, end the turn.
// It prints its port, and then the bytes in its heap for each line of input. It ends when its input does.
const { createInterface } = require("node:readline");
const { INVALID_MOVE } = require("boardgame.io/core");
const { Server } = require("boardgame.io/server");

const SQUARES = 40;
const ROUNDS = 100;
const NOT_FOR_SALE = new Set([0, 2, 4, 7, 10, 17, 20, 22, 30, 33, 36, 38]);
const priceOf = (square) => 60 + 8 * square;

function roll({ G, ctx, random }) {
  if (G.waiting !== "roll") return INVALID_MOVE;
  const seat = Number(ctx.currentPlayer);
  const player = G.players[seat];
  G.dice = random.D6(2);
  const reached = player.at + G.dice[0] + G.dice[1];
  if (reached >= SQUARES) player.cash += 200;
  player.at = reached % SQUARES;
  const owner = G.owners[player.at];
  if (owner >= 0 && owner !== seat) {
    const rent = Math.min(player.cash, Math.floor(priceOf(player.at) / 10));
    player.cash -= rent;
    G.players[owner].cash += rent;
  }
  const canBuy = owner < 0 && !NOT_FOR_SALE.has(player.at) && player.cash >= priceOf(player.at);
  G.waiting = canBuy ? "buy" : "end";
}

function buy({ G, ctx }) {
  if (G.waiting !== "buy") return INVALID_MOVE;
  const seat = Number(ctx.currentPlayer);
  const player = G.players[seat];
  player.cash -= priceOf(player.at);
  G.owners[player.at] = seat;
  G.waiting = "end";
}

function end({ G, events }) {
  if (G.waiting === "roll") return INVALID_MOVE;
  G.waiting = "roll";
  events.endTurn();
}

const game = {
  name: "property",
  disableUndo: true, // as rentier has none, and it would keep a copy of each state
  setup: ({ ctx }) => ({
    players: Array.from({ length: ctx.numPlayers }, () => ({ cash: 1500, at: 0 })),
    owners: Array(SQUARES).fill(-1),
    dice: [],
    waiting: "roll",
  }),
  moves: { roll, buy, end },
  endIf: ({ ctx }) => ctx.turn > ROUNDS * ctx.numPlayers,
};

Server({ games: [game], origins: [] })
  .run({ port: { host: "127.0.0.1", port: 0 } })
  .then(({ appServer }) => console.log(appServer.address().port));
createInterface({ input: process.stdin })
  .on("line", () => {
    global.gc();
    console.log(process.memoryUsage().heapUsed);
  })
  .on("close", () => process.exit());
