// How a game with classic houses is drawn. The module of a mechanic replaces what it changes: see looks.js.

import { h } from "./dom.js";
import { die, groupStyle, icon, speedDie } from "./icons.js";
import { groupOf, rentTable } from "./rent-table.js";
import { aPiece, has, pieceName, pieces } from "./rules.js";
import { titled } from "./words.js";

const MOST_HOUSES_DRAWN = 4;

function rents(game, number) {
  const { edition, frame, header } = game;
  const [square, deed, group] = [edition.squares[number], frame.deeds[number], groupOf(edition, number)];
  const held = deed ? group.filter((n) => frame.deeds[n]?.owner === deed.owner).length : 0;
  const row = (label, rent, applies, times = "") => [label, [game.money(rent) + times, applies && deed?.rent > 0]];
  if (square.kind !== "street") {
    return square.rents.map((rent, n) => row(`${n + 1} held`, rent, n + 1 === held, square.kind === "utility" ? " × the throw" : ""));
  }
  const [plain] = square.rents;
  if (has(edition, "no_deals")) {
    return [row("Rent", plain, held < group.length), row(group.length === 2 ? "With the pair" : "With the group", 2 * plain, held === group.length)];
  }
  const built = square.rents.slice(1, header.options.houses_per_hotel + 1);
  return [
    row("Rent", plain, !deed?.houses && !deed?.hotels),
    ...built.map((rent, n) => row(pieces(edition, "house", n + 1), rent, n + 1 === deed?.houses)),
    row(titled(pieceName(edition, "hotel")), square.rents.at(-1), deed?.hotels > 0),
  ];
}

function terms(game, number) {
  const { house_price: house, mortgage } = game.edition.squares[number];
  return has(game.edition, "no_deals") ? [] : [house > 0 && `${pieceName(game.edition, "house")} ${game.money(house)}`, `mortgage ${game.money(mortgage)}`];
}

function band(game, number) {
  const { houses = 0, hotels } = game.frame.deeds[number] ?? {};
  if (hotels) return icon("hotel");
  return houses > MOST_HOUSES_DRAWN ? [icon("house"), h("b", String(houses))] : Array.from({ length: houses }, () => icon("house"));
}

function standing(game, number) {
  const deed = game.frame.deeds[number];
  return deed?.hotels ? aPiece(game.edition, "hotel") : deed?.houses ? pieces(game.edition, "house", deed.houses) : "";
}

function holdings(game, seat) {
  const { squares } = game.edition;
  const held = [...squares.keys()].filter((number) => game.frame.deeds[number]?.owner === seat);
  const chip = (number) =>
    h("span.chip", {
      title: squares[number].name,
      class: game.frame.deeds[number].mortgaged && "mortgaged",
      style: groupStyle(game.edition, squares[number]),
    });
  const byGroup = (one, other) => (squares[one].kind !== "street") - (squares[other].kind !== "street") || one - other;
  const label = `Deeds: ${held.map((number) => squares[number].name).join(", ")}`;
  return held.length > 0 && h(".chips", { role: "img", "aria-label": label }, held.sort(byGroup).map(chip));
}

const nothing = () => null;

export const houses = {
  /** For a deed's card: its rents, its terms after the price, and a line above its holder. */
  rents: (game, number) => rentTable(rents(game, number)),
  terms,
  remark: nothing,
  /** For a square: what is in its coloured band, what is beside its name, and both in words. */
  band,
  badges: nothing,
  standing,
  /** For a player: what is below their name. */
  holdings,
  /** For the middle of the board: the dice, items below the round, and what goes round the card in view. */
  dice: ({ dice, speed }) => [dice.map(die), speed && speedDie(speed)],
  stakes: nothing,
  around: (game, subject) => subject,
  /** For the bank's stock: the picture of a piece, and a note below the list. */
  picture: nothing,
  stockNote: null,
};
