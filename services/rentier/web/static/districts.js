// How the mechanic "districts" is drawn: blocks and the room left for more, the other pieces, and the building unit.

import { h } from "./dom.js";
import { die, icon, numberedDie, picturedDie } from "./icons.js";
import { rentTable } from "./rent-table.js";
import { counted, one } from "./words.js";

const BLOCKS = ["residential", "industrial"];

/** The pieces on a district, in the edition's order, each with how many there are. */
function piecesOn({ edition, frame }, number) {
  const ids = frame.pieces.districts[number]?.pieces ?? [];
  return edition.pieces.map((piece) => ({ ...piece, count: ids.filter((id) => id === piece.id).length })).filter(({ count }) => count > 0);
}

const roomOn = ({ edition, frame }, number) => frame.pieces.districts[number]?.room ?? edition.squares[number].rents.length - 1;

function standing(game, number) {
  const names = piecesOn(game, number).map(({ kind, name, count }) => (BLOCKS.includes(kind) ? counted(count, name) : one(name)));
  return names.length ? `${names.join(", ")}, ${roomOn(game, number) ? `room for ${roomOn(game, number)} more` : "no room left"}` : "";
}

/** A cell for each block that the district could hold. A bonus or a hazard covers several. */
function band(game, number) {
  const taken = piecesOn(game, number).flatMap(({ kind, count, size }) =>
    BLOCKS.includes(kind) ? Array.from({ length: count }, () => h(`i.plot.${kind}`)) : size > 0 && h(`i.plot.${kind}`, { style: { "flex-grow": size } }),
  );
  return h("span.plots", taken, Array.from({ length: roomOn(game, number) }, () => h("i.plot.free")));
}

const picture = ({ kind }) => (BLOCKS.includes(kind) ? h(`i.plot.${kind}`) : h(`span.badge.of-${kind}`, icon(kind === "tower" ? "spire" : kind)));

function badges(game, number) {
  const others = piecesOn(game, number).filter(({ kind }) => !BLOCKS.includes(kind));
  return others.length > 0 && h("span.badges", others.map(picture));
}

/** In two halves, so that the card fits. Under a hazard, residential blocks do not count. */
function rents(game, number) {
  const here = piecesOn(game, number);
  const counting = here.some(({ kind }) => kind === "hazard") ? ["industrial"] : BLOCKS;
  const blocks = here.reduce((sum, { kind, count }) => sum + count * counting.includes(kind), 0);
  const isDue = game.frame.deeds[number]?.rent > 0;
  const rows = game.edition.squares[number].rents.map((rent, n) => [n ? counted(n, "block") : "Bare", [game.money(rent), isDue && n === blocks]]);
  const half = Math.ceil(rows.length / 2);
  return h(".halves", rentTable(rows.slice(0, half)), rentTable(rows.slice(half)));
}

function terms(game, number) {
  const square = game.edition.squares[number];
  const prices = { residential: square.house_price, industrial: square.industrial_price, skyscraper: square.skyscraper_price };
  const loan = game.frame.pieces.loans[number];
  return [
    ...game.edition.pieces.map(({ kind }) => kind in prices && `${kind} ${game.money(prices[kind])}`),
    loan !== undefined && `redeem ${game.money(loan)}`,
  ];
}

function unit(face) {
  const element = face === "railroad" ? picturedDie("railroad") : numberedDie(face);
  element.classList.add("unit");
  return element;
}

export const districts = {
  rents,
  terms,
  remark: standing,
  band,
  badges,
  standing,
  dice: ({ dice, unit: face }) => [dice.map(die), face && unit(face)],
  stakes: ({ frame }) => frame.blocks > 0 && h("li.urgent", `May buy ${counted(frame.blocks, "block")}`),
  picture,
  stockNote: "One piece holds up to three blocks of a district.",
};
