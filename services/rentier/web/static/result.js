// The result that counts for a game, as the server has worked it out.

import { fill, h, named } from "./dom.js";
import { sentence } from "./words.js";

/** Null while the ending on the board is all that is known, or all that there is to say. */
export const overruling = ({ result }) => (result && (result.ruling || result.unplaced.length > 0 || !["in_play", "ranked"].includes(result.state)) ? result : null);

/** From 1. Zero for a player who scores nothing, and while the frame that is shown is not the end. */
export function placeOf(game, seat) {
  if (!game.frame.over) return 0;
  const seats = overruling(game)?.ranking.map((each) => each.seat) ?? game.frame.outcome?.ranking ?? [];
  return seats.indexOf(seat) + 1;
}

/** Who ruled and why, a line for each act. */
export const rulingsOf = ({ ruling, replay }) => [ruling, replay].filter(Boolean).map(({ text }) => h("small.ruling", named(sentence(text))));

/** It stands above the table at every moment of the game. Without `linked`, it leads to no other page. */
export function resultBanner(game, linked = true) {
  const element = h(".result-banner", { role: "status" });
  let drawn = "";
  game.whenever(() => {
    const { note = "", replayed_as: instead } = game.result ?? {};
    if (drawn === (drawn = note + game.caveat)) return;
    const link = linked && instead && [" ", h("a", { href: `/games/${instead}` }, "See that game")];
    fill(element, note !== "" && h("p", named(note), link), game.caveat !== "" && h("p", game.caveat));
  });
  return element;
}
