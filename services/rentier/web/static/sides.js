// How the mechanic "sides" is drawn: who is on which side, and a column of rents for each.

import { h } from "./dom.js";
import { icon, mark } from "./icons.js";
import { groupOf, rentTable } from "./rent-table.js";
import { pieceName, pieces } from "./rules.js";
import { titled } from "./words.js";

const SIDES = ["competitor", "monopolist"];
const ICONS = { competitor: "shop", monopolist: "tycoon" };

const sideOfOwner = ({ frame }, number) => frame.pieces.sides[frame.deeds[number]?.owner];

/** Each is a label, and for each side a rent and whether the deed is built to it. A monopolist builds one house fewer. */
function streetRows({ edition }, { rents, monopolist_rents: high }, deed) {
  const isBare = !deed?.houses && !deed?.hotels;
  const isDoubled = isBare && deed?.rent === 2 * high[0];
  return [
    ["Rent", [rents[0], isBare], [high[0], isBare && !isDoubled]],
    ["In a monopoly", [], [2 * high[0], isDoubled]],
    ...rents.slice(1, -1).map((rent, n) => [pieces(edition, "house", n + 1), [rent, deed?.houses === n + 1], n + 2 < high.length ? [high[n + 1], deed?.houses === n + 1] : []]),
    [titled(pieceName(edition, "hotel")), [rents.at(-1), deed?.hotels > 0], [high.at(-1), deed?.hotels > 0]],
  ];
}

function rents(game, number) {
  const [square, deed] = [game.edition.squares[number], game.frame.deeds[number]];
  const held = groupOf(game.edition, number).filter((n) => deed && game.frame.deeds[n]?.owner === deed.owner).length;
  const byNumberHeld = () => square.rents.map((rent, n) => [`${n + 1} held`, [rent, held === n + 1], [square.monopolist_rents[n], held === n + 1]]);
  const cell = ([rent, applies], column) => [
    rent === undefined ? "–" : `${game.money(rent)}${square.kind === "utility" ? " × throw" : ""}`,
    applies && deed?.rent > 0 && SIDES[column] === sideOfOwner(game, number),
  ];
  const rows = square.kind === "street" ? streetRows(game, square, deed) : byNumberHeld();
  return rentTable(rows.map(([label, ...cells]) => [label, ...cells.map(cell)]), SIDES.map(titled));
}

function stakes({ frame, names }) {
  return SIDES.map((side) => {
    const seats = [...names.keys()].filter((seat) => frame.pieces.sides[seat] === side && !frame.players[seat].out);
    const label = `${titled(side)}s: ${seats.map((seat) => names[seat]).join(", ")}`;
    return seats.length > 0 && h("li.side", h("span", { role: "img", "aria-label": label }, icon(ICONS[side]), h("span", `${titled(side)}s`), seats.map(mark)));
  });
}

export const sides = { rents, stakes };
