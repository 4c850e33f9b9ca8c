// A whole table: the players, the board and the story.

import { board } from "./board.js";
import { centre } from "./centre.js";
import { chart } from "./chart.js";
import { ladderOf } from "./credentials.js";
import { h, joined, named } from "./dom.js";
import { playback } from "./playback.js";
import { players } from "./players.js";
import { hasAuctions, rulesName, rulesOf } from "./rules.js";
import { stock } from "./stock.js";
import { story } from "./story.js";

/** For a player, `own` is their seat and `decision` their panel, and `pick` hears their clicks on squares. `signal` ends its hold on the keys. */
export function tableOf(game, { own, decision, pick, signal } = {}) {
  const middle = centre(game);
  return h(
    ".table",
    { class: decision && "seated" },
    h(".at-board", board(game, middle.element, middle.choose, pick), playback(game, signal)),
    h(".at-right", decision, story(game)),
    h(".at-left", players(game, own), stock(game), chart(game), h(".panel.played-by", rulesOf(game.header))),
  );
}

export function gameHead({ header, names }, title = joined(names.map(named), ", ")) {
  const { options, table, id } = header;
  const place = ladderOf(id) ? `Match ${/_(\d+)/.exec(id)[1]}` : table?.first_seat_starts && `Round ${table.round}, table ${table.table}`;
  const facts = [place, rulesName(header), hasAuctions(header) && `${options.auction} auctions`, id];
  return h("header.game-head", h("h1", title), h("p.muted", joined(facts.filter(Boolean), " · ")));
}
