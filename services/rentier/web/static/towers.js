// How the mechanic "towers" is drawn: each player's stack of tiles or stamps, and the die with the swap face.

import { h, named } from "./dom.js";
import { die, groupStyle, mark, picturedDie, seatStyle } from "./icons.js";
import { rentTable } from "./rent-table.js";
import { has } from "./rules.js";
import { counted, titled } from "./words.js";

const MOST_PIPS = 5;
const MOST_LETTERS = 8; // on one line of a tile
const PLAIN = { "--group": "var(--plain-deed)" };

/** From the bottom up. A street's tile is given by its square, and any other by its piece's id. */
function tilesOf({ edition, frame }, seat) {
  return frame.pieces.towers[seat].map((tile) => {
    const [square, piece] = [typeof tile === "number" && edition.squares[tile], edition.pieces.find(({ id }) => id === tile)];
    return square ? { name: square.name, slots: square.slots, style: groupStyle(edition, square) } : { name: piece.name, slots: piece.size, style: PLAIN };
  });
}

const filled = (tiles) => tiles.reduce((sum, tile) => sum + tile.slots, 0);

/** A tower that overshoots is drawn with smaller slots. */
function stack({ edition }, tiles, withNames) {
  const letters = (name) => Math.max(Math.min(name.length, MOST_LETTERS), ...name.split(/[\s-]/).map((word) => word.length));
  const tile = ({ name, slots, style }) => h("span.tile", { title: name, style: { ...style, "--slots": slots, "--letters": letters(name) } }, withNames && named(name));
  return h(".tower-slots", { class: edition.tower_name === "passport" && "passport", style: { "--room": Math.max(edition.tower_slots, filled(tiles)) } }, tiles.map(tile));
}

function tower(game, seat) {
  const { edition } = game;
  const tiles = tilesOf(game, seat);
  const fromTheTop = tiles.length ? `. From the top: ${tiles.map(({ name }) => name).reverse().join(", ")}` : "";
  const label = `${titled(edition.tower_name)} of ${game.names[seat]}: ${filled(tiles)} of ${edition.tower_slots} slots${fromTheTop}`;
  return h(".tower", { role: "img", "aria-label": label, style: seatStyle(seat) }, stack(game, tiles, true), h(".tower-foot", mark(seat), h("b", String(filled(tiles)))));
}

/** Half of the towers stand on either side of the card. */
function around(game, subject) {
  const all = game.names.map((_, seat) => tower(game, seat));
  const half = Math.ceil(all.length / 2);
  return h(".between-towers", { style: { "--half": half } }, h(".towers", all.slice(0, half)), subject, h(".towers", all.slice(half)));
}

function holdings(game, seat) {
  const tiles = tilesOf(game, seat);
  return h(".tower-strip", stack(game, tiles, false), tiles.length > 0 && h("small", "On top: ", named(tiles.at(-1).name)));
}

function rents(game, number) {
  const { edition } = game;
  const square = edition.squares[number];
  const rent = has(edition, "tower_income") ? `${game.money(edition.slot_value)} a slot` : game.money(square.rents[0]);
  return rentTable([["Fills", [counted(square.slots, "slot")]], ["Rent", [rent]]]);
}

function standing({ edition, frame }, number) {
  const { slots } = edition.squares[number];
  const isOnTop = frame.pieces.towers.some((tiles) => tiles.at(-1) === number);
  return slots ? `${counted(slots, "slot")}${isOnTop ? ", on top" : ""}` : "";
}

function band(game, number) {
  const { slots } = game.edition.squares[number];
  return slots > MOST_PIPS ? h("b", String(slots)) : Array.from({ length: slots }, () => h("i.pip"));
}

export const towers = {
  rents,
  terms: () => [],
  remark: ({ edition }) => has(edition, "tower_income") && `the rent counts every slot of its owner's ${edition.tower_name}`,
  band,
  standing,
  holdings,
  dice: ({ dice, swap }) => (swap ? [die(dice[0]), picturedDie("swap")] : dice.map(die)),
  stakes: ({ edition }) => h("li", `First to ${counted(edition.tower_slots, "slot")}`),
  around,
  picture: () => h("span.chip", { style: PLAIN }),
};
