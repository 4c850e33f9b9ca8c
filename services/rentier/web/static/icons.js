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

export const die = (value) =>
  svg(
    "svg.die",
    { viewBox: "0 0 40 40", "aria-hidden": "true" },
    svg("rect", { x: 1, y: 1, width: 38, height: 38, rx: 8 }),
    PIPS[value]?.map((pip) => svg("circle", { cx: 11 + 9 * (pip % 3), cy: 11 + 9 * Math.floor(pip / 3), r: 3.4 })) ??
      svg("text", { x: 20, y: 27 }, String(value)),
  );

const SPEED_FACES = { 4: "bus", 5: "tycoon", 6: "tycoon" };

export function speedDie(face) {
  const element = die(face in SPEED_FACES ? 0 : face);
  element.classList.add("speed");
  if (face in SPEED_FACES) element.append(svg(`path.${SPEED_FACES[face]}`, { d: ICONS[SPEED_FACES[face]], transform: "translate(5 5) scale(1.25)" }));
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
