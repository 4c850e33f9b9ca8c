// A square's card, a card that is kept, and a side of a trade.

import { h, joined, named } from "./dom.js";
import { deedName, groupStyle, who } from "./icons.js";
import { has, pieceName, pieces } from "./rules.js";
import { counted, one, titled } from "./words.js";

/** Each is a label, a sum, and whether it is the one that is charged now. */
function rents(game, number) {
  const { edition, frame, header } = game;
  const [square, deed] = [edition.squares[number], frame.deeds[number]];
  const group = [...edition.squares.keys()].filter((n) => edition.squares[n].price > 0 && edition.squares[n].group === square.group);
  const held = deed ? group.filter((n) => frame.deeds[n]?.owner === deed.owner).length : 0;
  if (square.kind !== "street") {
    return square.rents.map((rent, n) => [`${n + 1} held`, `${game.money(rent)}${square.kind === "utility" ? " × the throw" : ""}`, n + 1 === held]);
  }
  const [plain] = square.rents;
  if (has(edition, "no_deals")) {
    const whole = group.length === 2 ? "With the pair" : "With the group";
    return [["Rent", game.money(plain), held < group.length], [whole, game.money(2 * plain), held === group.length]];
  }
  const built = square.rents.slice(1, header.options.houses_per_hotel + 1);
  return [
    ["Rent", game.money(plain), !deed?.houses && !deed?.hotels],
    ...built.map((rent, n) => [pieces(edition, "house", n + 1), game.money(rent), n + 1 === deed?.houses]),
    [titled(pieceName(edition, "hotel")), game.money(square.rents.at(-1)), deed?.hotels > 0],
  ];
}

function purpose(game, square) {
  const { edition, frame, header: { options } } = game;
  const fine = game.money(options.jail_fine);
  const ways = edition.dice.length > 1 ? `a double, a card or ${fine}` : `a card or ${fine}`;
  return {
    go: [
      `Reaching or passing it pays ${game.money(options.salary)}`,
      edition.levels > 0 && `, and ${game.money(edition.level_salary)} more for each level above the first`,
      options.double_go ? ". Landing on it pays twice." : ".",
    ],
    jail: `Visitors come and go. A prisoner ${has(edition, "quick_jail") ? `leaves at their next throw, by a card or for ${fine}` : `needs ${ways}`}.`,
    go_to_jail: "Straight to jail, with no salary on the way.",
    tax: `It costs ${game.money(square.tax)}.`,
    card: "Draw a card, and do as it says.",
    parking: options.parking_pot ? `Landing here wins the pot, which holds ${game.money(frame.pot ?? 0)}.` : "Nothing happens here.",
  }[square.kind];
}

export function deedCard(game, number) {
  const { edition, frame } = game;
  const [square, deed] = [edition.squares[number], frame.deeds[number]];
  const head = h(".deed-head", { style: groupStyle(edition, square) }, named(square.name));
  if (!square.price) return h(".deed", head, h("p", purpose(game, square)));
  const deals = [square.house_price && `${pieceName(edition, "house")} ${game.money(square.house_price)}`, `mortgage ${game.money(square.mortgage)}`];
  const terms = [`Price ${game.money(square.price)}`, ...(has(edition, "no_deals") ? [] : deals)];
  const row = ([label, sum, applies]) => h("tr", { class: applies && deed?.rent > 0 && "applies" }, h("th", { scope: "row" }, label), h("td", sum));
  return h(
    ".deed",
    head,
    h("table", h("tbody", rents(game, number).map(row))),
    h("p.terms", joined(terms.filter(Boolean).map((term) => h("span", term)), " · ")),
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
