// The director's tab of open protests, and of the tables that are furthest behind.

import { repeatedly } from "./api.js";
import { button, fill, h, joined, named, panel, table } from "./dom.js";
import { counted, moment, span } from "./words.js";

function protests(tournament, rulings) {
  const item = ({ seq, time_ms: time, act, text }) =>
    h(
      "li",
      h("small", moment(time)),
      h("span", named(text.replace(/^protested for/, "From"))),
      h("q", named(act.why)),
      h(
        ".row",
        h("a.button.small", { href: `/games/${act.game_id}#at=${act.seq}`, "data-key": `see ${seq}` }, "See that moment"),
        button(".small", "Uphold", () => rulings.answer(seq, true), { "data-key": `uphold ${seq}` }),
        button(".small", "Turn down", () => rulings.answer(seq, false), { "data-key": `turn down ${seq}` }),
      ),
    );
  const open = tournament.agenda.protests;
  return open.length > 0 && h("section.panel.alert", h("h2", counted(open.length, "open protest")), h("ul.acts", open.map(item)));
}

function pace({ tables, in_play: inPlay, time }, rulings) {
  if (!inPlay) return h("p.muted", "No table is in play.");
  const row = ({ game, table, started, round, rounds, awaited, deadline, players }) => {
    const names = players.map((player) => player.name);
    const away = players.filter((player) => player.away);
    return [
      h("a", { href: `/games/${game}`, "data-key": game }, `Table ${table}`),
      h(".pace", h("progress", { max: rounds, value: round, "aria-label": `Round ${round} of ${rounds}` }), `${round} of ${rounds}`),
      span(time - started),
      [
        joined(awaited.map((seat) => named(players[seat].name)), " or "),
        deadline > time && h("small", ` ${span(deadline - time)} left`),
        away.map((player) => h("span.tag", named(player.name), " is away")),
      ],
      h(".row.nowrap", rulings.ofAGame({ game, table, names, inPlay: true })),
    ];
  };
  const columns = [["Game", "nowrap"], ["Round"], ["Played for", "number nowrap"], ["Waiting for", "wide"], ["Actions"]];
  const extent = inPlay > tables.length ? `The ${tables.length} that are furthest behind, of ${counted(inPlay, "table")}.` : "The slowest comes first.";
  return [h("p.muted", extent), table("Tables in play", columns, tables.map(row))];
}

export function tablesInPlay(tournament, rulings) {
  const [alerts, tables] = [h("div"), h("div")];
  const element = h(".stack.tables-in-play", alerts, panel("", tables));
  const look = async () => fill(tables, pace(await tournament.api.json(`/api/events/${tournament.id}/pace`), rulings));
  repeatedly(4000, async () => (element.isConnected && (await look()), !tournament.summary?.finished));
  return { element, refresh: () => (fill(alerts, protests(tournament, rulings)), look()) };
}
