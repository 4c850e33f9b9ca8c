// Icons, dice, the colours of groups, and each seat's mark, which has a shape and a number as well as a colour.

import { h, named, svg } from "./dom.js";

const SHAPES = [
  "M12 1a11 11 0 1 0 0 22 11 11 0 0 0 0-22z",
  "M4 2h16a2 2 0 0 1 2 2v16a2 2 0 0 1-2 2H4a2 2 0 0 1-2-2V4a2 2 0 0 1 2-2z",
  "M12-.5 24.5 12 12 24.5-.5 12z",
  "M3 2h18v11c0 5-5 8.5-9 10.5C8 21.5 3 18 3 13z",
  "M6 1.6h12L24 12l-6 10.4H6L0 12z",
  "M12 0l12 9-4.6 14H4.6L0 9z",
  "M7 1h10v6h6v10h-6v6H7v-6H1V7h6z",
  "M5 2h14l5 20H0z",
  "M2 22V11a10 10 0 0 1 20 0v11z",
  "M1 2h15l8 10-8 10H1z",
];

export const seatStyle = (seat) => ({ "--seat": `var(--seat-${seat % SHAPES.length})` });

export const mark = (seat) =>
  svg(
    "svg.mark",
    { viewBox: "-2 -2 28 28", "aria-hidden": "true", style: seatStyle(seat) },
    svg("path", { d: SHAPES[seat % SHAPES.length] }),
    svg("text", { x: 12, y: 16.8 }, String(seat + 1)),
  );

export const who = (game, seat) => (seat < 0 ? "the bank" : h("span.who", mark(seat), named(game.names[seat])));

const ICONS = {
  go: "M21 12H4m7-7-7 7 7 7",
  jail: "M4 4h16v16H4zM9.3 4v16m5.4-16v16",
  go_to_jail: "M12 3 4.5 6v6c0 4.5 3.2 7.7 7.5 9 4.3-1.3 7.5-4.5 7.5-9V6zm0 5v5m0 3v.01",
  parking: "M3 16v-4l2.5-5h13l2.5 5v4zm0-4h18M6.5 16v2.5m11-2.5v2.5",
  station: "M8 3h8a3 3 0 0 1 3 3v8a3 3 0 0 1-3 3H8a3 3 0 0 1-3-3V6a3 3 0 0 1 3-3zm-3 7h14M9 13.5v.01m6-.01v.01M9 17l-2.5 4M15 17l2.5 4",
  utility: "M13 2 5 13.5h6L10 22l9-12h-6z",
  water: "M12 3c3.5 4.5 6 7.5 6 11a6 6 0 0 1-12 0c0-3.5 2.5-6.5 6-11z",
  tax: "M6 3h12v18l-3-2-3 2-3-2-3 2zm3.5 5h5m-5 4h5",
  card: "M8 8.5a4 4 0 1 1 6 3.5c-1.3.8-2 1.5-2 3m0 4v.01",
  chest: "M3 11a6 6 0 0 1 6-6h6a6 6 0 0 1 6 6v8H3zm0 1h18m-9-2v4.5",
  house: "M12 3 2 12h3v9h14v-9h3z",
  hotel: "M-3 10 2 4h20l5 6h-2v11H-1V10z",
  bus: "M4 17V7a2 2 0 0 1 2-2h12a2 2 0 0 1 2 2v10zm0-5h16M9.3 5v7m5.4-7v7M7.5 17v2.5m9-2.5v2.5",
  tycoon: "M2.5 19h19M7.5 14.5 6.5 4h11l-1 10.5z",
  fortune: "m12 2 3 6.5 7 .9-5.2 4.8 1.4 7L12 17.7l-6.2 3.5 1.4-7L2 9.4l7-.9z",
  percent_tax: "M19 5 5 19M7 4a3 3 0 1 0 0 6 3 3 0 0 0 0-6zm10 10a3 3 0 1 0 0 6 3 3 0 0 0 0-6z",
  salary: "M2 6h20v12H2zm10 3a3 3 0 1 0 0 6 3 3 0 0 0 0-6zm-6.5 3v.01m13-.01v.01",
  advance: "m5 5 7 7-7 7m8-14 7 7-7 7",
  travel: "M12 2v20M12 4h7l2.5 3L19 10h-7m0 2H5l-2.5 3L5 18h7",
  airport: "M12 2c1 0 1.5 1.5 1.5 3v4l8 5v2l-8-2.5V18l2.5 2v1.5l-4-1-4 1V20l2.5-2v-4.5L2.5 16v-2l8-5V5c0-1.5.5-3 1.5-3z",
  auction: "m13 3 7 7-4 4-7-7zm-.5 7.5L3 20m11 1h8",
  supply: "M3 7.5 12 3l9 4.5v9L12 21l-9-4.5zm0 0 9 4.5 9-4.5M12 12v9",
  tower_tax: "M4 21V9h8v12zm0-8h8m-8 4h8M4 5h8m6-2v10m-3-3 3 3 3-3",
  rival_tower_tax: "M12 5a7 7 0 1 0 0 14 7 7 0 0 0 0-14zm0-3v6m0 8v6M2 12h6m8 0h6",
  side_card: "M5 3h14v18H5zm14 0L5 21M8.5 7.5v.01m7 9v.01",
  income_tax: "M6 3h12v18l-3-2-3 2-3-2-3 2zm9 4-6 7m.3-6.5v.01m5.4 6v.01",
  foundation: "M3 9l9-6 9 6zm0 12h18M6 12v6m6-6v6m6-6v6",
  planning: "M4 20V4l16 16zm4-4v-3l3 3z",
  industry_tax: "M3 21V10l6 4v-4l6 4V3h5v18z",
  swap: "M4 8h15m-4-4 4 4-4 4m5 4H5m4-4-4 4 4 4",
  shop: "M4 11v9h16v-9M2 10l2.5-6h15L22 10zm8 10v-5h4v5",
  railroad: "M9 3 6 21M15 3l3 18M6 7h12M5 12h14M4 17h16",
  bonus: "M12 3 5 16h14zm0 13v5",
  hazard: "M12 3 2 21h20zm0 7v5m0 3v.01",
  stadium: "M3 9a9 4 0 1 0 18 0A9 4 0 0 0 3 9v7a9 4 0 0 0 18 0V9",
  skyscraper: "M7 21V3h10v18zm4-13h2m-2 4h2m-2 4h2",
  spire: "M12 2v5m-2 0h4l3 14H7z",
  waiver: "M3 6h18v4a2 2 0 0 0 0 4v4H3v-4a2 2 0 0 0 0-4zm6 6h6",
  first: "M6 5v14M19 5l-9 7 9 7z",
  back: "m15 5-7 7 7 7",
  on: "m9 5 7 7-7 7",
  last: "M18 5v14M5 5l9 7-9 7z",
  play: "M7 4v16l13-8z",
  pause: "M8 5v14m8-14v14",
  good: "m5 12.5 4.5 4.5L19 7.5",
  bad: "M6 6l12 12M18 6 6 18",
};

export const icon = (name) =>
  name in ICONS && svg(`svg.icon.${name}`, { viewBox: "0 0 24 24", "aria-hidden": "true" }, svg("path", { d: ICONS[name] }));

const PIPS = [[], [4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

const blankDie = (...face) => svg("svg.die", { viewBox: "0 0 40 40", "aria-hidden": "true" }, svg("rect", { x: 1, y: 1, width: 38, height: 38, rx: 8 }), face);

export const numberedDie = (value) => blankDie(svg("text", { x: 20, y: 27 }, String(value)));

export const picturedDie = (name) => blankDie(svg(`path.${name}`, { d: ICONS[name], transform: "translate(5 5) scale(1.25)" }));

export const die = (value) =>
  value in PIPS ? blankDie(PIPS[value].map((pip) => svg("circle", { cx: 11 + 9 * (pip % 3), cy: 11 + 9 * Math.floor(pip / 3), r: 3.4 }))) : numberedDie(value);

const SPEED_FACES = { 4: "bus", 5: "tycoon", 6: "tycoon" };

export function speedDie(face) {
  const element = face in SPEED_FACES ? picturedDie(SPEED_FACES[face]) : die(face);
  element.classList.add("speed");
  return element;
}

const COLOURS = {
  brown: "#8d5a3b", light_blue: "#a5d8ef", pink: "#d9559b", orange: "#f0922b", red: "#d9372f", yellow: "#f4d63f",
  green: "#2e9e5b", dark_blue: "#2358a8", blue: "#3f7fd6", purple: "#7b4fa8",
};

/** A group that is not named after a colour gets one from its place on the board. */
export function groupStyle(edition, square) {
  if (square.kind !== "street") return { "--group": "var(--plain-deed)" };
  const groups = [...new Set(edition.squares.filter((each) => each.kind === "street").map((each) => each.group))];
  const hue = 25 + (330 * groups.indexOf(square.group)) / groups.length;
  return { "--group": Object.hasOwn(COLOURS, square.group) ? COLOURS[square.group] : `hsl(${hue} 62% 52%)` };
}

export const deedName = (edition, number) =>
  h("span.deed-name", { style: groupStyle(edition, edition.squares[number]) }, named(edition.squares[number].name));
