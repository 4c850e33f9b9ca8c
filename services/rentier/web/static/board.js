// The board, drawn from the edition: a ring of any number of squares, with tokens, owners and buildings.

import { fill, h, isCalm } from "./dom.js";
import { groupStyle, icon, mark, seatStyle } from "./icons.js";
import { bare } from "./money.js";
import { one, titled } from "./words.js";

const DEPTH = 1.55; // of a square, as a multiple of its width
const MOST_DEPTH = 16; // in percent of the board, so that a small one keeps its middle
const LONGEST_WALK = 12;
const STEPS = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 };

/** From Go at the bottom right, clockwise. `x` and `y` are the middle of each square, in percent. */
function ring(count) {
  const half = Math.max(4, Math.ceil(count / 2));
  const across = Math.ceil(half / 2);
  const down = half - across;
  const depth = Math.min(MOST_DEPTH, (100 * DEPTH) / (across - 1 + 2 * DEPTH));
  const middle = (line, lines) =>
    line === 0 ? depth / 2 : line === lines ? 100 - depth / 2 : depth + ((100 - 2 * depth) * (line - 0.5)) / (lines - 1);
  const cells = Array.from({ length: count }, (_, n) => {
    const [column, row, side] =
      n < across ? [across - n, down, "bottom"]
      : n < half ? [0, half - n, "left"]
      : n < half + across ? [n - half, 0, "top"]
      : [across, n - half - across, "right"];
    const corner = [0, across, half, half + across].includes(n);
    // On a board with an odd number of squares, the last also fills the place that is left over.
    const rows = n === count - 1 && count === 2 * half - 1 ? 2 : 1;
    return { column, row, rows, side, corner, x: middle(column, across), y: middle(row, down) };
  });
  const tracks = (lines) => `${depth}% ${"minmax(0, 1fr) ".repeat(lines - 1)}${depth}%`;
  const style = { "grid-template-columns": tracks(across), "grid-template-rows": tracks(down) };
  return { cells, style: { ...style, "--unit": `${depth / DEPTH}cqw` } };
}

/** The first of several decks is a chest, and any utility after the first is water. */
function iconOf(edition, square) {
  const first = edition.squares.find((each) => each.kind === square.kind);
  if (square.kind === "card" && square.deck === first.deck && edition.squares.some((each) => each.deck && each.deck !== first.deck)) return "chest";
  return square.kind === "utility" && square !== first ? "water" : square.kind;
}

const potOn = (game, number) => (game.edition.squares[number].kind === "parking" && game.frame.pot) || 0;

function describe(game, number) {
  const [square, deed] = [game.edition.squares[number], game.frame.deeds[number]];
  const here = game.names.filter((_, seat) => game.frame.players[seat].at === number && !game.frame.players[seat].out);
  const standing = game.look.standing(game, number);
  const state = deed
    ? [`owned by ${game.names[deed.owner]}`, standing, deed.mortgaged ? "mortgaged" : `rent ${game.money(deed.rent)}`]
    : [square.group && `for sale at ${game.money(square.price)}`, standing];
  const extras = [
    game.frame.fortunes?.includes(number) && `with ${one(titled(game.edition.street_deck))} card`,
    potOn(game, number) > 0 && `a pot of ${game.money(game.frame.pot)}`,
    game.frame.choosable?.includes(number) && "can be chosen",
  ];
  return [square.name, ...state, ...extras, here.length > 0 && `here: ${here.join(", ")}`].filter(Boolean).join(", ");
}

const brief = (text) => h("span", { style: { "--letters": text.length } }, text);

/** In Latin letters. Those of other scripts are wider. */
const widthOf = (word) => word.length * (/[^\u0000-\u024f]/.test(word) ? 1.2 : 1);

/** The figure at the foot of a square that nobody owns, if it has one. */
function figureOn(game, number) {
  const { price, tax, percent, salary } = game.edition.squares[number];
  const cost = price || tax || potOn(game, number);
  return percent ? `${percent}%` : salary ? `+${bare(game.edition, salary)}` : cost > 0 && bare(game.edition, cost);
}

function squareFace(game, number) {
  const [square, deed] = [game.edition.squares[number], game.frame.deeds[number]];
  const longest = Math.max(...square.name.split(/\s+/).map(widthOf));
  const figure = figureOn(game, number);
  return [
    square.kind === "street" && h("span.band", game.look.band(game, number), game.frame.fortunes?.includes(number) && icon("fortune")),
    h("span.face", icon(iconOf(game.edition, square)), h("span.name", { style: { "--letters": longest } }, square.name), game.look.badges(game, number)),
    deed
      ? h("span.owner", { style: seatStyle(deed.owner) }, mark(deed.owner), brief(deed.mortgaged ? "–" : bare(game.edition, deed.rent)))
      : figure && h("span.price", brief(figure)),
  ];
}

function moveTokens(game, cells, tokens, places) {
  const { players, turn } = game.frame;
  players.forEach((player, seat) => {
    const token = tokens[seat];
    const together = players.flatMap((other, n) => (other.at === player.at && !other.out ? [n] : []));
    const angle = (2 * Math.PI * together.indexOf(seat)) / together.length - 2.3;
    const apart = together.length > 1 ? 30 + 6 * together.length : 0;
    const place = (square) => ({ left: `${cells[square].x}%`, top: `${cells[square].y}%` });
    Object.assign(token.style, place(player.at));
    token.style.translate = `${-50 + apart * Math.cos(angle)}% ${-50 + apart * Math.sin(angle)}%`;
    token.hidden = Boolean(player.out);
    token.classList.toggle("jailed", Boolean(player.jailed));
    token.classList.toggle("on-turn", seat === turn && !game.frame.over);
    const from = places[seat] ?? player.at;
    const distance = (player.at - from + cells.length) % cells.length;
    if (distance && !isCalm()) {
      const walk = Array.from({ length: distance + 1 }, (_, n) => (from + n) % cells.length);
      const path = distance <= LONGEST_WALK ? walk : [from, player.at];
      token.animate(path.map(place), { duration: 250 + 30 * path.length, easing: "ease-out" });
    }
    places[seat] = player.at;
  });
}

/** `choose` is told the square whose card is wanted, or null, and `pick` one that is clicked. */
export function board(game, centre, choose, pick) {
  const { cells, style } = ring(game.edition.squares.length);
  const squares = cells.map((cell, number) =>
    h(`button.square.${cell.side}.${game.edition.squares[number].kind}`, {
      type: "button",
      class: cell.corner && "corner",
      tabindex: number ? -1 : 0,
      style: { "grid-area": `${cell.row + 1} / ${cell.column + 1} / span ${cell.rows}`, ...groupStyle(game.edition, game.edition.squares[number]) },
      onclick: (event) => (event.currentTarget.focus(), pick?.(number)),
      onfocus: () => {
        squares.forEach((each, n) => (each.tabIndex = n === number ? 0 : -1));
        choose(number);
      },
      onblur: () => choose(null),
      onkeydown: (event) => {
        if (event.key === "Escape") choose(null);
        if (!STEPS[event.key]) return;
        event.preventDefault();
        squares.at((number + STEPS[event.key]) % squares.length).focus();
      },
    }),
  );
  const tokens = game.names.map((_, seat) => h("span.token", mark(seat)));
  const [drawn, places] = [[], []];
  game.whenever(() => {
    const { deeds, auction, choosable, fortunes } = game.frame;
    squares.forEach((element, number) => {
      element.ariaLabel = describe(game, number);
      element.classList.toggle("at-auction", auction?.square === number);
      element.classList.toggle("choosable", Boolean(choosable?.includes(number)));
      const state = [deeds[number], fortunes?.includes(number), potOn(game, number), game.look.standing(game, number)];
      if (drawn[number]?.every((part, n) => part === state[n])) return;
      drawn[number] = state;
      element.classList.toggle("mortgaged", Boolean(deeds[number]?.mortgaged));
      fill(element, squareFace(game, number));
    });
    moveTokens(game, cells, tokens, places);
  });
  const label = "The board. The arrow keys go from square to square.";
  return h(".board-frame", h(".board", { style, role: "group", "aria-label": label }, squares, centre, tokens));
}
