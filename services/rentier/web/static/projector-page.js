// /events/ID/projector: for a big screen. It shows the standings and the round's tables by turns.

import { eventOf, readerOf } from "./api.js";
import { button, fill, h, named } from "./dom.js";
import { statePill, titleOf } from "./event-list.js";
import { announcement, Tournament } from "./event.js";
import { setTitle, idInPath, main, run } from "./site.js";
import { finishers, isDecided, remarksOf } from "./tables.js";
import { figure } from "./words.js";

const PAGE_MS = 10_000;
const LINES = 12;
const TABLES = 12;
const MOST_LINES = 10 * LINES;

const pageOf = (lines, size, turn) => {
  const first = size * (turn % Math.max(1, Math.ceil(lines.length / size)));
  return lines.slice(first, first + size);
};

run(async () => {
  const id = eventOf(idInPath());
  const tournament = new Tournament(await readerOf(id), id);
  let [standings, tables, turn, isHeld] = [[], [], 0, false];
  const draw = () => {
    const { summary, agenda } = tournament;
    const line = ({ name, club, placed }) =>
      h("li", h("span.rank", { class: summary.round > 0 && placed.rank <= 3 && `medal medal-${placed.rank}` }, summary.round ? figure(placed.rank) : ""), h("span.name", named(name), club && h("small", named(club))), h("b", figure(placed.points)));
    const card = (table) =>
      h(
        "li",
        { class: isDecided(table) && "decided" },
        h("b", figure(table.table)),
        h("ol", finishers(table).map(({ name, place }) => h("li", { class: place === 1 && "won" }, place === 0 && "– ", named(name)))),
        h(".remarks", table.result.state === "void" && h("small", "Void."), remarksOf(table)),
      );
    fill(
      main,
      h("header", h("h1", named(titleOf(summary))), statePill(summary, agenda.paused)),
      h(
        ".wall",
        h("section", h("h2", summary.finished ? "Final standings" : summary.round ? "Standings" : "Entrants"), h("ol.wall-lines", pageOf(standings, LINES, turn).map(line))),
        tables.length > 0 && h("section", h("h2", `Round ${summary.round}: tables`), h("ul.wall-tables", pageOf(tables, TABLES, turn).map(card))),
      ),
      h(
        "footer",
        announcement(agenda) || h("p", agenda.waiting_for),
        h(".row", button(".quiet", isHeld ? "Turn the pages" : "Hold this page", () => ((isHeld = !isHeld), draw()), { "data-key": "hold" }), button(".quiet", "Full screen", () => document.documentElement.requestFullscreen?.())),
      ),
    );
  };
  setInterval(() => tournament.summary && !isHeld && (turn++, draw()), PAGE_MS);
  await tournament.keepUp(async () => {
    const { round } = tournament.summary;
    setTitle(titleOf(tournament.summary));
    [{ standings }, { tables }] = await Promise.all([
      tournament.call("ListStandings", { page_size: MOST_LINES }),
      round ? tournament.api.whole("ListTables", { tournament_id: id, round }, "tables") : { tables: [] },
    ]);
    draw();
  });
});
