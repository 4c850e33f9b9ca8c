// The knockout rounds, with a line from each table to where its players went on.

import { fill, h, svg } from "./dom.js";
import { tableCard } from "./tables.js";

const MOST_TABLES = 32;

const feeds = (earlier, later) => earlier.seats.some((name) => later.seats.includes(name));

/** Puts each round's tables in the order of those that they feed, so that few lines cross. */
function untangle(rounds) {
  for (let n = rounds.length - 2; n >= 0; n--) {
    const target = (line) => rounds[n + 1].findIndex((later) => feeds(line, later)) >>> 0;
    rounds[n].sort((one, other) => target(one) - target(other));
  }
}

function links(rounds, cards) {
  const middle = (card) => card.offsetTop + card.offsetHeight / 2;
  return rounds.slice(1).flatMap((tables, n) =>
    tables.flatMap((later) =>
      rounds[n].filter((earlier) => feeds(earlier, later)).map((earlier) => {
        const [from, to] = [cards.get(earlier), cards.get(later)];
        const start = from.offsetLeft + from.offsetWidth;
        const bend = (start + to.offsetLeft) / 2;
        return svg("path", { d: `M${start} ${middle(from)}C${bend} ${middle(from)} ${bend} ${middle(to)} ${to.offsetLeft} ${middle(to)}` });
      }),
    ),
  );
}

export function bracket(tournament) {
  const [note, columns] = [h("p.muted"), h(".bracket")];
  let drawLinks = () => {};
  new ResizeObserver(() => drawLinks()).observe(columns);
  const refresh = async () => {
    const shown = tournament.knockoutRounds.filter((round) => round.tables <= MOST_TABLES);
    const rounds = await Promise.all(shown.map(async ({ round }) => (await tournament.call("ListTables", { round })).tables));
    untangle(rounds);
    const cards = new Map(rounds.flat().map((line) => [line, tableCard(line)]));
    const lines = svg("svg.links", { "aria-hidden": "true" });
    const title = ({ round, tables }) => (tables === 1 && round === tournament.summary.rounds ? "The final" : `Round ${round}`);
    fill(columns, lines, shown.map((round, n) => h("section", h("h2", title(round)), h("ul", rounds[n].map((line) => cards.get(line))))));
    note.textContent = shown.length < tournament.knockoutRounds.length ? `Rounds of more than ${MOST_TABLES} tables are under Rounds.` : "";
    (drawLinks = () => fill(lines, links(rounds, cards)))();
  };
  return { element: h("div", note, h(".scroller", { tabindex: 0, role: "group", "aria-label": "The bracket" }, columns)), refresh };
}
