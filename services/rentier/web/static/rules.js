// The rules that an event is played by, in words.

import { h, named } from "./dom.js";
import { money } from "./money.js";
import { counted, figure, one, ordinal, titled } from "./words.js";

export const has = (edition, mechanic) => edition.mechanics.includes(mechanic);

/** What the edition calls a "house" or a "hotel". */
export function pieceName(edition, piece, count = 1) {
  const names = edition[`${piece}_names`];
  return (names.length ? names : [piece, `${piece}s`])[count === 1 ? 0 : 1];
}

export const pieces = (edition, piece, count) => `${figure(count)} ${pieceName(edition, piece, count)}`;

export const aPiece = (edition, piece) => one(pieceName(edition, piece));

export const hasAuctions = ({ edition, options }) => !options.no_auctions && !has(edition, "no_deals");

export const rulesName = ({ edition, rules }) => [named(edition.name), ` edition · ${rules} rules`];

function ofTheEdition(edition) {
  const sum = (units) => money(edition, units);
  const sentences = {
    must_buy: "Whoever lands on a deed of the bank's has to buy it.",
    no_deals: "There are no auctions, buildings, mortgages or trades.",
    quick_jail: "A prisoner leaves at their next throw, by card or by fine.",
    first_broke: "The game ends when somebody cannot pay, and the most cash wins.",
    outings: "Some cards let a player choose where to go.",
    levels: `On passing Go a player may pay ${sum(edition.level_price)} to go up a level, as far as level ${edition.levels}. Each adds ${sum(edition.level_salary)} to their salary.`,
    fortunes: `The first visitor to each street draws ${one(titled(edition.street_deck))} card.`,
    kept_cards: "Some cards are kept, and played in a later turn.",
    first_to: `The first to hold ${sum(edition.winning_cash)} in cash wins.`,
  };
  return edition.mechanics.map((mechanic) => sentences[mechanic]);
}

function ofDeals({ edition, options }) {
  return [
    options.no_auctions ? "A declined deed stays with the bank." : `Auctions are ${options.auction}.`,
    !options.off_turn && "Players build and make offers only in their own turn.",
    options.build_before_roll && "Building is only before the first throw of a player's turn.",
    options.builds_per_turn && `A player gets at most ${counted(options.builds_per_turn, "building")} in a turn.`,
    options.houses_per_hotel !== 4 && `It takes ${pieces(edition, "house", options.houses_per_hotel)} to make ${aPiece(edition, "hotel")}.`,
    options.double_rent_with_mortgage && "A whole group charges double even while part of it is mortgaged.",
    options.mortgage_needs_bare_group && "A deed is mortgaged only once its whole group is bare.",
  ];
}

function ofTheOptions({ edition, options }) {
  return [
    options.dealt_deeds > 0 && `Each player is dealt ${counted(options.dealt_deeds, "deed")} at the start, and pays for them.`,
    options.rent === "claimed" && "Rent is owed only if its owner claims it before the next player throws.",
    options.speed_die && "Whoever has been round the board also throws the speed die, with its bus and its tycoon.",
    options.parking_pot && "Taxes, fines and card payments go into a pot, which Free Parking wins.",
    options.double_go && "Landing on Go pays the salary twice.",
    options.no_rent_in_jail && "An owner in jail collects no rent.",
    options.lap_before_buying && "Nobody buys or bids before they have been round the board.",
    options.snake_eyes > 0 && `Double ones pay ${money(edition, options.snake_eyes)}.`,
    options.bankruptcies_to_end && `The game ends when the ${ordinal(options.bankruptcies_to_end)} player goes out.`,
    options.minutes && `Time is called after ${counted(options.minutes, "minute")}, and that ${options.equal_turns ? "round" : "turn"} is the last.`,
    options.max_rounds && `There are at most ${counted(options.max_rounds, "round")}.`,
  ];
}

/** `terms` has an `edition`, `options` and the name of its `rules`, as a game's cover and a tournament's terms do. */
export function rulesOf(terms) {
  const { edition, options } = terms;
  const sums = `The salary is ${money(edition, options.salary)}, and leaving jail costs ${money(edition, options.jail_fine)}.`;
  const sentences = [...ofTheEdition(edition), sums, ...(has(edition, "no_deals") ? [] : ofDeals(terms)), ...ofTheOptions(terms)];
  return h("details.rules", h("summary", rulesName(terms)), h("ul", sentences.filter(Boolean).map((each) => h("li", each))));
}
