// Each player's worth over the game. Lines differ by their dashes and their marks as well as by colour.

import { fill, h, svg } from "./dom.js";
import { mark, seatStyle } from "./icons.js";
import { timesOf } from "./money.js";
import { has } from "./rules.js";

const [WIDTH, HEIGHT, LEFT, RIGHT, TOP, BOTTOM] = [300, 230, 36, 20, 10, 20];
const MARK = 15;
const MOST_POINTS = 240;
export const DASHES = ["none", "7 3", "2 3", "10 3 2 3", "4 4"];

export function roundStep(rough) {
  const power = 10 ** Math.floor(Math.log10(Math.max(1, rough)));
  return power * [1, 2, 5, 10].find((times) => times * power >= rough);
}

function lines(game, x) {
  const { frames } = game;
  const stride = Math.ceil(frames.length / MOST_POINTS);
  const shown = frames.filter((frame, n) => n % stride === 0 || frame === game.last);
  const highest = Math.max(1, ...shown.flatMap((frame) => frame.players.map((player) => player.worth)));
  const step = roundStep(highest / 4);
  const steps = Math.ceil(highest / step);
  const y = (worth) => HEIGHT - BOTTOM - ((HEIGHT - TOP - BOTTOM) * worth) / (steps * step);
  const brief = new Intl.NumberFormat("en", { notation: "compact", maximumFractionDigits: 1 });
  const grid = Array.from({ length: steps + 1 }, (_, n) => [
    svg("path.grid", { d: `M${LEFT} ${y(n * step)}H${WIDTH - RIGHT}` }),
    svg("text.end", { x: LEFT - 5, y: y(n * step) + 3.5 }, brief.format(n * step * timesOf(game.edition)).replace("K", "k")),
  ]);
  const seats = [...game.names.keys()];
  const paths = seats.map((seat) => {
    const points = shown.map((frame) => `${x(frame.seq).toFixed(1)},${y(frame.players[seat].worth).toFixed(1)}`);
    return svg("polyline", { points: points.join(" "), style: seatStyle(seat), "stroke-dasharray": DASHES[seat % DASHES.length] });
  });
  let lowest = Infinity;
  const marks = seats
    .sort((one, other) => game.last.players[one].worth - game.last.players[other].worth)
    .map((seat) => {
      lowest = Math.min(lowest - MARK + 2, y(game.last.players[seat].worth) - MARK / 2);
      return svg("svg", { x: WIDTH - RIGHT + 3, y: lowest, width: MARK, height: MARK }, mark(seat));
    });
  const rounds = [svg("text", { x: LEFT, y: HEIGHT - 4 }, "Round 1"), svg("text.end", { x: WIDTH - RIGHT, y: HEIGHT - 4 }, `${game.last.round}`)];
  return [grid, paths, marks, rounds];
}

export function chart(game) {
  const [drawing, cursor] = [svg("g"), svg("path.cursor")];
  const x = (seq) => LEFT + ((WIDTH - LEFT - RIGHT) * seq) / Math.max(1, game.frames.length - 1);
  const onclick = (event) => {
    const { left, width } = picture.getBoundingClientRect();
    const share = (((event.clientX - left) * WIDTH) / width - LEFT) / (WIDTH - LEFT - RIGHT);
    game.step(Math.round(share * (game.frames.length - 1)) - game.at);
  };
  const picture = svg("svg.chart", { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", onclick }, drawing, cursor);
  let drawn = 0;
  game.whenever(() => {
    if (drawn !== game.frames.length) fill(drawing, lines(game, x));
    drawn = game.frames.length;
    cursor.setAttribute("d", `M${x(game.at)} ${TOP}V${HEIGHT - BOTTOM}`);
    const worths = game.frame.players.map((player, seat) => `${game.names[seat]} ${game.money(player.worth)}`);
    picture.ariaLabel = `Each player's worth over the game. At this moment: ${worths.join(", ")}.`;
  });
  return h("section.panel.worth", h("h2", has(game.edition, "first_broke") ? "Cash" : "Worth"), picture);
}
