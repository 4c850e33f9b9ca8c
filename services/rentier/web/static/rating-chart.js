// Ratings over time, for a few chosen entrants. Lines differ by their dashes and their marks as well as by colour.

import { DASHES, roundStep } from "./chart.js";
import { button, field, fill, h, named, panel, refill, svg } from "./dom.js";
import { mark, seatStyle } from "./icons.js";
import { whole } from "./ladder-standings.js";

const [LEFT, RIGHT, TOP, BOTTOM, MARK] = [42, 26, 12, 24, 20];
const MOST_SHOWN = 8;
const ENTRANTS_AT_FIRST = 4;
// More intervals than this hide one another.
const MOST_BANDS = 3;
const [HOUR_MS, DAY_MS] = [3_600_000, 86_400_000];

function scales(series, width, height) {
  const points = series.flatMap((each) => each.points);
  const [times, ratings] = [points.map((point) => point.time_ms), points.flatMap((point) => (series.length <= MOST_BANDS ? [point.low, point.high] : [point.rating]))];
  const step = roundStep(Math.max(10, Math.max(...ratings) - Math.min(...ratings)) / 6);
  const [first, last] = [Math.min(...times), Math.max(...times)];
  const [least, most] = [Math.ceil(Math.min(...ratings) / step - 1) * step, Math.floor(Math.max(...ratings) / step + 1) * step];
  const x = (time) => width - RIGHT - ((width - LEFT - RIGHT) * (last - time)) / (last - first || 1);
  const y = (rating) => height - BOTTOM - ((height - TOP - BOTTOM) * (rating - least)) / (most - least);
  return { x, y, first, last, levels: Array.from({ length: (most - least) / step + 1 }, (_, n) => least + n * step) };
}

function axes({ x, y, first, last, levels }, width, height) {
  const style =
    last - first > 7 * DAY_MS ? { month: "short", day: "numeric" }
    : last - first > DAY_MS / 2 ? { weekday: "short", hour: "numeric", minute: "2-digit" }
    : { timeStyle: last - first > HOUR_MS ? "short" : "medium" };
  const gaps = last > first ? Math.max(1, Math.floor(width / 200)) : 0;
  const times = Array.from({ length: gaps + 1 }, (_, n) => last - ((last - first) * n) / (gaps || 1));
  const anchor = (n) => (n === 0 ? "end" : n === gaps ? "start" : "middle");
  return [
    levels.map((level) => [svg("path.grid", { d: `M${LEFT} ${y(level)}H${width - RIGHT}` }), svg("text.end", { x: LEFT - 6, y: y(level) + 4 }, whole(level))]),
    times.map((time, n) => svg("text", { x: x(time), y: height - 5, "text-anchor": anchor(n) }, new Date(time).toLocaleString(undefined, style))),
  ];
}

function lineOf({ points, slot }, { x, y }, hasBand) {
  const along = (key, list = points) => list.map((point) => `${x(point.time_ms).toFixed(1)},${y(point[key]).toFixed(1)}`).join(" ");
  const starts = points.filter((point, n) => point.submission !== points[n - 1]?.submission);
  return svg(
    "g",
    { style: seatStyle(slot) },
    hasBand && svg("polygon", { points: `${along("high")} ${along("low", points.toReversed())}` }),
    svg("polyline", { points: along("rating"), "stroke-dasharray": DASHES[slot % DASHES.length] }),
    starts.map((point) => svg("circle", { cx: x(point.time_ms), cy: y(point.rating), r: 3.5 })),
  );
}

/** Each is beside the end of its line, or as near to that as the others leave room for. */
function marks(series, { y }, width) {
  const placed = series.map(({ points, slot }) => ({ slot, top: y(points.at(-1).rating) - MARK / 2 })).sort((one, other) => other.top - one.top);
  placed.forEach((each, n) => (each.top = Math.max((placed.length - 1 - n) * MARK, Math.min(each.top, (placed[n - 1]?.top ?? Infinity) - MARK))));
  return placed.map(({ slot, top }) => svg("svg", { x: width - RIGHT + 5, y: top, width: MARK, height: MARK }, mark(slot)));
}

function picture(series, width) {
  const height = Math.min(420, Math.max(280, width * 0.45));
  const scale = scales(series, width, height);
  const words = series.map(({ name, points }) => `${name} from ${whole(points[0].rating)} to ${whole(points.at(-1).rating)}`);
  const lines = series.map((each) => lineOf(each, scale, series.length <= MOST_BANDS));
  return svg("svg.chart.ratings", { viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": `Ratings over time: ${words.join(", ")}.` }, svg("g", axes(scale, width, height)), lines, marks(series, scale, width));
}

/** Each entrant who is shown keeps their slot, which gives their colour and mark, while others come and go. */
export function ratingChart(ladder) {
  const [drawing, legend, adder] = [h("div"), h("ul.legend", { tabindex: -1 }), h("select")];
  const adding = h(".row.adding", field("Show somebody else", adder), button("", "Show", () => change(slots.includes(null) ? slots.indexOf(null) : MOST_SHOWN - 1, adder.value)));
  let [slots, isChosen, series, asked] = [[], false, [], 0];
  const draw = () => drawing.clientWidth && fill(drawing, series.length ? picture(series, drawing.clientWidth) : h("p.empty", isChosen ? "Nobody who is shown has a rating." : "Nobody has been rated yet."));
  new ResizeObserver(() => requestAnimationFrame(draw)).observe(adding);
  const change = (slot, player) => player !== "" && ((slots[slot] = player), (isChosen = true), refresh());
  const key = ({ name, house, player_id: player, points, slot }) => {
    const { rating, low, high } = points.at(-1);
    const hide = button(".quiet.small", "Hide", () => change(slot, null), { "aria-label": `Hide ${name}`, "data-key": player });
    return h("li", mark(slot), h("span", h("b", named(name)), house && h("span.tag", "house bot"), h("small", `${whole(rating)} (${whole(low)} to ${whole(high)})`)), hide);
  };
  const refresh = async () => {
    const number = ++asked;
    const rated = (await ladder.call("GetLadderStandings", { before_final: true })).standings.filter((line) => line.rating !== null);
    if (!isChosen) slots = firstShown(rated, ladder.entrant?.credential.player_id);
    const history = slots.some(Boolean) ? await ladder.call("GetRatingHistory", { player_ids: slots.filter(Boolean) }) : { series: [] };
    if (number !== asked) return;
    series = history.series.map((each) => ({ ...each, slot: slots.indexOf(each.player_id) })).sort((one, other) => other.points.at(-1).rating - one.points.at(-1).rating);
    const others = rated.filter((line) => !slots.includes(line.player_id)).map(({ player_id: player, name, house }) => [player, house ? `${name} (house bot)` : name]).sort((one, other) => one[1].localeCompare(other[1]));
    if (!others.length) others.push(["", "Nobody else is rated"]);
    refill(adder, others, () => others.map(([value, label]) => h("option", { value, selected: value === adder.value }, label)));
    fill(legend, series.map(key));
    draw();
  };
  const note = `A ring marks a new submission, and the numbers only tell the lines apart. It shows up to ${MOST_SHOWN} bots, and with ${MOST_BANDS} or fewer also their 95% intervals. The final is not in it.`;
  return { element: panel("Ratings over time", drawing, legend, adding, h("p.muted.small", note)), refresh };
}

/** The reader's own bot, the best entrants, and the best house bot. */
function firstShown(rated, own) {
  const entrants = new Set([...rated.filter((line) => line.player_id === own), ...rated.filter((line) => !line.house)]);
  const players = [...[...entrants].slice(0, ENTRANTS_AT_FIRST), rated.find((line) => line.house)].map((line) => line?.player_id);
  return Array.from({ length: MOST_SHOWN }, (_, n) => players[n] ?? null);
}
