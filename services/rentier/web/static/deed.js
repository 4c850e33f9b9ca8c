// A square's card, a card that is kept, and a side of a trade.

import { h, joined, named } from "./dom.js";
import { deedName, groupStyle, who } from "./icons.js";
import { counted, one, sentence, titled } from "./words.js";

function purpose(game, number) {
  const hasPot = game.edition.squares[number].kind === "parking" && game.header.options.parking_pot;
  return [game.header.purposes[number], hasPot && ` It holds ${game.money(game.frame.pot ?? 0)}.`];
}

export function deedCard(game, number) {
  const { edition, frame, look } = game;
  const [square, deed] = [edition.squares[number], frame.deeds[number]];
  const head = h(".deed-head", { style: groupStyle(edition, square) }, named(square.name));
  if (!square.group) return h(".deed", head, h("p", purpose(game, number)));
  const terms = [`Price ${game.money(square.price)}`, ...look.terms(game, number)].filter(Boolean);
  const remark = look.remark(game, number);
  return h(
    ".deed",
    head,
    look.rents(game, number),
    h("p.terms", joined(terms.map((term) => h("span", term)), " · ")),
    remark && h("p.remark", sentence(remark)),
    h(
      "p.holder",
      deed ? [who(game, deed.owner), deed.mortgaged ? " · mortgaged" : ` · rent ${game.money(deed.rent)}`] : "For sale",
      frame.fortunes?.includes(number) && ` · ${one(titled(edition.street_deck))} card lies here`,
    ),
  );
}

export function cardText(edition, id) {
  const card = edition.cards.find((each) => each.id === id);
  return named(card.text || titled(card.effect));
}

export function bundle(game, { deeds, cards, cash }) {
  const parts = [
    ...deeds.map((number) => [deedName(game.edition, number), game.frame.deeds[number]?.mortgaged && " (mortgaged)"]),
    cards > 0 && counted(cards, "jail card"),
    cash > 0 && `${game.money(cash)} in cash`,
  ].filter(Boolean);
  return h("ul.bundle", (parts.length ? parts : ["nothing"]).map((part) => h("li", part)));
}
