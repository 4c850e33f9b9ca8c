// Rounds and their tables.

import { fill, h, named } from "./dom.js";
import { listing } from "./listing.js";
import { ordinal } from "./words.js";

export const isDecided = (line) => line.ranking.length > 0 || line.void_reason !== "";

/** With `of`, it is one of that player's games. `actions` gives any buttons. */
export function tableCard(line, { of, actions } = {}) {
  const title = [of && `Round ${line.round}`, `${of ? "table" : "Table"} ${line.table}`, line.rotation > 0 && `game ${line.rotation}`].filter(Boolean).join(", ");
  const state = line.void_reason ? "Void" : line.ruled ? "Ruled" : isDecided(line) ? "" : line.waiting ? "Waiting" : "In play";
  const seat = (name, n) =>
    h(
      "li",
      { class: [line.ranking[0] === name && !line.absent.includes(name) && "won", name === of && "own"].filter(Boolean).join(" ") },
      h("span.seat-place", line.ranking.length ? (line.absent.includes(name) ? "–" : ordinal(n + 1)) : "·"),
      named(name),
      line.absent.includes(name) && h("span.tag", "absent"),
    );
  return h(
    "li.table-card",
    h("header", h("a", { href: `/games/${line.game_id}`, "data-key": line.game_id }, title), state && h("span.pill", { class: state === "In play" && "live" }, state)),
    h("ol", (line.ranking.length ? line.ranking : line.seats).map(seat)),
    line.void_reason && h("small", named(line.void_reason)),
    actions && h(".row", actions(line)),
  );
}

export const tableCards = ({ tables, byes }, options = {}) => [
  tables.length > 0 && h("ul.table-cards", tables.map((line) => tableCard(line, options))),
  byes.length > 0 && h("p.muted", options.of ? `A bye in round ${byes.map((bye) => bye.round).join(", ")}.` : ["Byes: ", byes.map((bye, n) => [n > 0 && ", ", named(bye.name)])]),
  !tables.length && !byes.length && h("p.empty", "There are no tables to show."),
];

/** It stays with the latest round until another is chosen. */
export function roundsList(tournament, actions) {
  let chosen = 0;
  const picker = h("select", { "aria-label": "Round", onchange: () => ((chosen = Number(picker.value)), list.restart()) });
  const load = (request) => {
    const { rounds } = tournament.agenda;
    if (picker.length !== rounds.length) fill(picker, rounds.map(({ round }) => h("option", { value: round, selected: round === (chosen || rounds.length) }, `Round ${round}`)));
    picker.hidden = !rounds.length;
    return tournament.call("ListTables", { ...request, round: chosen || rounds.length });
  };
  const list = listing({ label: "Find a player's table", size: 60, load, draw: (page) => tableCards(page, { actions }), tools: picker });
  return list;
}
