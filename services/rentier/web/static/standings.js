// The standings, and one entrant's games.

import { button, h, named, setFragment, table } from "./dom.js";
import { lapses } from "./lapses.js";
import { listing } from "./listing.js";
import { closer, dialog } from "./site.js";
import { tableCards } from "./tables.js";
import { counted, figure, ordinal } from "./words.js";

const STATUSES = { waiting: "not checked in", eliminated: "out", withdrawn: "withdrawn", disqualified: "disqualified" };

/** `actions` gives any buttons for a line, in the entrant's dialog. */
export async function showEntrant(tournament, player, actions) {
  const [{ standings }, games] = await Promise.all([
    tournament.call("ListStandings", { search: player }),
    tournament.api.whole("ListTables", { tournament_id: tournament.id, player }, "tables"),
  ]);
  const line = standings.find((each) => each.placed.player_id === player);
  if (!line) return;
  const { rank, points, wins, games: played, rating } = line.placed;
  const facts = [played > 0 && ordinal(rank), counted(points, "point"), `${counted(wins, "win")} in ${counted(played, "game")}`, line.club, rating && `rating ${rating.mu.toFixed(1)}`];
  setFragment({ player });
  const box = dialog(named(line.name), h("p.muted", facts.filter(Boolean).join(" · ")), tableCards(games, { of: line.name }), h(".row.last", actions?.(line), closer()));
  box.classList.add("wide");
  box.addEventListener("close", () => setFragment({ player: null }));
}

export function standingsList(tournament, actions) {
  const draw = ({ standings, tie_breaks: chain }, search) => {
    if (!standings.length) return h("p.empty", search ? "Nobody of that name or club has entered." : "Nobody has entered yet.");
    const shown = [...chain.keys()].filter((n) => chain[n] !== "lot");
    const columns = [["#", "number rank"], ["Player", "wide"], ["Points", "number strong"], ...shown.map((n, place) => [`Tie-break: ${chain[n].replaceAll("_", " ")}`, place ? "number roomy" : "number"]), ["Games", "number roomy"]];
    const row = ({ name, club, bot, placed }) => [
      !tournament.summary.round ? "" : h("span", { class: placed.rank <= 3 && `medal medal-${placed.rank}` }, figure(placed.rank)),
      [
        button(".link", named(name), () => showEntrant(tournament, placed.player_id, actions), { "data-key": placed.player_id }),
        [bot && "bot", STATUSES[placed.status]].filter(Boolean).map((tag) => h("span.tag", tag)),
        club && h("small.club", named(club)),
      ],
      figure(placed.points),
      ...shown.map((n) => h(placed.decided_by === chain[n] ? "mark" : "span", figure(placed.tie_breaks[n] ?? 0))),
      figure(placed.games),
    ];
    const ties = `Equal points are separated by ${chain.join(", then ").replaceAll("_", " ")}. A marked figure is the one that put a player below the line above.`;
    return [h(".panel.flush", table("Standings", columns, standings.map(row))), tournament.summary.round > 0 && h("p.muted.small", ties)];
  };
  const list = listing({ label: "Search by name or club", size: 100, load: (request) => tournament.call("ListStandings", request), draw });
  const defaults = lapses(tournament);
  return { element: [list.element, defaults.element], refresh: () => (defaults.refresh(), list.refresh()) };
}
