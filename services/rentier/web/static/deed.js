// A square's card, and a side of a trade.

import { h, named } from "./dom.js";
import { deedName, groupStyle, who } from "./marks.js";
import { counted, figure } from "./words.js";

function rentRows(game, number) {
  const { squares } = game.edition;
  const [square, deed] = [squares[number], game.frame.deeds[number]];
  const held = squares.filter((each, n) => each.group === square.group && game.frame.deeds[n]?.owner === deed?.owner).length;
  const last = square.rents.length - 1;
  return square.rents.map((rent, n) => {
    const [label, amount, applies] =
      square.kind === "street"
        ? [n === 0 ? "Rent" : n === last ? "Hotel" : counted(n, "house"), figure(rent), n === (deed?.hotels ? last : deed?.houses)]
        : [`${n + 1} held`, square.kind === "utility" ? `${rent} × the throw` : figure(rent), deed && n + 1 === held];
    return h("tr", { class: applies && !deed.mortgaged && "applies" }, h("th", { scope: "row" }, label), h("td", amount));
  });
}

function purpose(game, square) {
  const { salary, jail_fine: fine } = game.cover.options;
  return {
    go: `Reaching or passing it pays ${figure(salary)}.`,
    jail: `Visitors come and go. A prisoner needs a double, a card or ${figure(fine)}.`,
    go_to_jail: "Straight to jail, with no salary on the way.",
    tax: `It costs ${figure(square.tax)}.`,
    card: "Draw a card, and do as it says.",
    parking: "Nothing happens here.",
  }[square.kind];
}

export function deedCard(game, number) {
  const [square, deed] = [game.edition.squares[number], game.frame.deeds[number]];
  const head = h(".deed-head", { style: groupStyle(game.edition, square) }, named(square.name));
  if (!square.price) return h(".deed", head, h("p", purpose(game, square)));
  const terms = [`Price ${figure(square.price)}`, square.house_price && `house ${figure(square.house_price)}`];
  return h(
    ".deed",
    head,
    h("table", h("tbody", rentRows(game, number))),
    h("p.terms", [...terms, `mortgage ${figure(square.mortgage)}`].filter(Boolean).join(" · ")),
    h("p.holder", deed ? [who(game, deed.owner), deed.mortgaged ? " · mortgaged" : ` · rent ${figure(deed.rent)}`] : "For sale"),
  );
}

export function bundle(game, { deeds, cards, cash }) {
  const parts = [
    ...deeds.map((number) => [deedName(game.edition, number), game.frame.deeds[number]?.mortgaged && " (mortgaged)"]),
    cards > 0 && counted(cards, "jail card"),
    cash > 0 && `${figure(cash)} in cash`,
  ].filter(Boolean);
  return h("ul.bundle", (parts.length ? parts : ["nothing"]).map((part) => h("li", part)));
}
