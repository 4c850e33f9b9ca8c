// The pieces that the bank has left, in an edition that has any. It is also the key to their pictures.

import { fill, h, named } from "./dom.js";

export function stock(game) {
  if (!game.edition.pieces.length) return null;
  const list = h("ul");
  let drawn = null;
  game.whenever(() => {
    if (drawn === (drawn = game.frame.pieces)) return;
    fill(list, game.edition.pieces.map((piece, n) => h("li", game.look.picture(piece), named(piece.name), h("b", String(drawn.stock[n])))));
  });
  return h("section.panel.stock", h("h2", "Pieces in the bank"), list, game.look.stockNote && h("small.muted", game.look.stockNote));
}
