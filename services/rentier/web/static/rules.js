// The rules that an event is played by, in words.

import { h, named } from "./dom.js";
import { money } from "./money.js";
import { counted, figure, one } from "./words.js";

export const has = (edition, mechanic) => edition.mechanics.includes(mechanic);

/** What the edition calls a "house" or a "hotel". */
export function pieceName(edition, piece, count = 1) {
  const names = edition[`${piece}_names`];
  return (names.length ? names : [piece, `${piece}s`])[count === 1 ? 0 : 1];
}

export const pieces = (edition, piece, count) => `${figure(count)} ${pieceName(edition, piece, count)}`;

export const aPiece = (edition, piece) => one(pieceName(edition, piece));

export const hasAuctions = ({ edition, options }) => !options.no_auctions && !has(edition, "no_deals") && !has(edition, "sides");

export const rulesName = ({ edition, rules }) => [named(edition.name), ` edition · ${rules} rules`];

function ofDeals({ edition, options }) {
  return [
    hasAuctions({ edition, options }) && `Auctions are ${options.auction}${edition.bid_step > 1 ? `, and bids go in steps of ${money(edition, edition.bid_step)}` : ""}.`,
    !options.off_turn && !has(edition, "towers") && `Players ${has(edition, "sides") && options.minutes ? "mortgage" : "build and make offers"} only in their own turn.`,
    options.houses_per_hotel !== 4 && `It takes ${pieces(edition, "house", options.houses_per_hotel)} to make ${aPiece(edition, "hotel")}.`,
    options.double_rent_with_mortgage && "A whole group charges double even while part of it is mortgaged.",
    options.mortgage_needs_bare_group && "A deed is mortgaged only once its whole group is bare.",
  ];
}

/** `terms` is a game's header or a tournament's terms. Its `in_words` has a sentence for each mechanic. */
export function rulesOf(terms) {
  const { edition, options } = terms;
  const sums = `The salary is ${has(edition, "tower_income") ? "at least " : ""}${money(edition, options.salary)}, and leaving jail costs ${money(edition, options.jail_fine)}.`;
  const limit = options.max_rounds && `There are at most ${counted(options.max_rounds, "game round")}.`;
  const sentences = [...terms.in_words, sums, ...(has(edition, "no_deals") ? [] : ofDeals(terms)), limit];
  return h("details.rules", h("summary", rulesName(terms)), h("ul", sentences.filter(Boolean).map((each) => h("li", each))));
}
