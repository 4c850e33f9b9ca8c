// A whole table: the players, the board and the story.

import { board } from "./board.js";
import { centre } from "./centre.js";
import { chart } from "./chart.js";
import { h } from "./dom.js";
import { players } from "./players.js";
import { story } from "./story.js";
import { transport } from "./transport.js";

/** For a player, `own` is their seat and `decision` their panel. `signal` ends its hold on the keys. */
export function tableOf(game, { own, decision, signal } = {}) {
  const middle = centre(game);
  return h(
    ".table",
    { class: decision && "seated" },
    h(".at-board", board(game, middle.element, middle.choose), transport(game, signal)),
    h(".at-right", decision, story(game)),
    h(".at-left", players(game, own), chart(game)),
  );
}

export function aboutOf({ rules, options, table, id }) {
  const place = table?.first_seat_starts && `Round ${table.round}, table ${table.table}`;
  return [place, `${rules} rules`, `${options.auction} auctions`, id].filter(Boolean).join(" · ");
}
