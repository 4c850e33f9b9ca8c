// Rounds and their tables.

import { fill, h, joined, named } from "./dom.js";
import { listing } from "./listing.js";
import { rulingsOf } from "./result.js";
import { ordinal } from "./words.js";

export const isDecided = (line) => line.ranking.length > 0 || line.void_reason !== "";

/** Its players in the order that they are shown, each with a `place` from 1, or 0 if they score nothing, or null while there is no ranking. */
export function finishers({ result: { state, ranking, unplaced }, seats }) {
  if (state !== "ranked") return seats.map((name) => ({ name, place: null }));
  return [...ranking.map(({ name }, n) => ({ name, place: n + 1 })), ...unplaced.map(({ name }) => ({ name, place: 0 }))];
}

function stateOf({ result: { state, ruling }, waiting }) {
  if (state === "ranked") return { rule: "Ruled", correct: "Corrected" }[ruling?.kind] ?? "";
  return { void: "Void", called_off: "No result" }[state] ?? (waiting ? "Waiting" : "In play");
}

/** Who ruled and why, or else why the table is void. */
export const remarksOf = (line) => [line.void_reason !== "" && !line.ruled && h("small", named(line.void_reason)), rulingsOf(line.result)];

/** With `of`, it is one of that player's games. `actions` gives any buttons. */
export function tableCard(line, { of, actions } = {}) {
  const title = [of && `Round ${line.round}`, `${of ? "table" : "Table"} ${line.table}`, line.rotation > 0 && `game ${line.rotation}`].filter(Boolean).join(", ");
  const state = stateOf(line);
  const seat = ({ name, place }) =>
    h(
      "li",
      { class: [place === 1 && "won", name === of && "own"].filter(Boolean).join(" ") },
      h("span.seat-place", place === null ? "·" : place ? ordinal(place) : "–"),
      named(name),
      place === 0 && h("span.tag", line.ruled ? "no score" : "absent"),
    );
  return h(
    "li.table-card",
    h("header", h("a", { href: `/games/${line.game_id}`, "data-key": line.game_id }, title), state && h("span.pill", { class: state === "In play" && "live" }, state)),
    h("ol", finishers(line).map(seat)),
    remarksOf(line),
    actions && h(".row", actions(line)),
  );
}

export const tableCards = ({ tables, byes }, options = {}) => [
  tables.length > 0 && h("ul.table-cards", tables.map((line) => tableCard(line, options))),
  byes.length > 0 && h("p.muted", options.of ? `A bye in round ${byes.map((bye) => bye.round).join(", ")}.` : ["Byes: ", joined(byes.map((bye) => named(bye.name)), ", ")]),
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
