// Where a player waits for a game to begin.

import { direct } from "./acts.js";
import { nonce, repeatedly } from "./api.js";
import { codeOf } from "./credentials.js";
import { button, fill, h, named, panel } from "./dom.js";
import { announcement } from "./event.js";
import { rulesOf } from "./rules.js";
import { ask, copyable } from "./site.js";
import { counted, moment, ordinal } from "./words.js";

async function ofALoneGame(api, event) {
  const { standings } = await api.call("ListStandings", { tournament_id: event.tournament_id });
  const [free, code] = [event.seats - event.entrants, codeOf(event.tournament_id)];
  return [
    h("h1", event.cancel_reason ? "The game was called off" : free ? `Waiting for ${counted(free, "more player")}` : "The game is beginning"),
    event.cancel_reason && h("p.lead", `The reason: ${event.cancel_reason}.`),
    code && event.open && panel("Send your friends this link", copyable("The invitation", `${location.origin}/join#code=${code}`)),
    panel(
      "At the table",
      h("ul.plain-list", standings.map((line) => h("li", named(line.name), line.bot && h("span.tag", "bot"))), Array.from({ length: free }, () => h("li.muted", "An empty seat"))),
    ),
    h("p.muted", event.open && "It begins once every seat is taken. ", h("a", { href: "/" }, "Start another game")),
  ];
}

async function ofATournament(api, event, agenda, again) {
  const id = event.tournament_id;
  const { standings } = await api.call("ListStandings", { tournament_id: id, search: api.credential.player_id, page_size: 50 });
  const own = standings.find((line) => line.placed.player_id === api.credential.player_id);
  const act = (kind, signal) => direct(api, id, kind, {}, { signal }).then(again);
  const withdraw = () => ask("Withdraw?", "Withdraw", (_, signal) => act("withdraw", signal), h("p", "You are seated no more. Your results stand."));
  const { status, rank, points } = own?.placed ?? {};
  const standing = !own ? "You have not entered." : event.round ? `You are ${ordinal(rank)} of ${event.entrants}, with ${counted(points, "point")}.` : "You have entered.";
  const { tables } = own && event.round > 0 ? await api.whole("ListTables", { tournament_id: id, player: own.placed.player_id }, "tables") : { tables: [] };
  const ruled = tables.filter(({ result }) => result.ruling || result.replay);
  const outlook = { in: "Keep this page open. Your game appears here when it begins.", waiting: "Check in, to be given a seat." }[status] ?? `You are ${status}.`;
  return [
    h("h1", named(event.name || "The tournament")),
    h("p.lead", agenda.waiting_for, agenda.due_ms > 0 && ` That is ${moment(agenda.due_ms)}.`),
    announcement(agenda),
    panel(
      named(own?.name ?? api.credential.name),
      h("p", standing, own && !event.finished && ` ${outlook}`),
      ruled.map((line) => h("p.announcement", h("a", { href: `/games/${line.game_id}` }, `Round ${line.round}`), ". ", named(line.result.note))),
      h(
        ".row",
        !own && event.open && button(".primary", "Enter", () => api.call("EnterTournament", { tournament_id: id, nonce: nonce() }).then(again)),
        !event.finished && ["waiting", "withdrawn"].includes(status) && button(".primary", "Check in", () => act("check_in")),
        h("a.button", { href: `/events/${id}`, "data-key": "standings" }, "Standings"),
        own && event.round > 0 && h("a.button", { href: `/events/${id}#player=${own.placed.player_id}`, "data-key": "games" }, "Your games"),
        !event.finished && status === "in" && button(".quiet", "Withdraw", withdraw),
      ),
    ),
  ];
}

/** It keeps itself up to date until it is taken off the page. */
export function waitingRoom(api, id) {
  const element = h(".narrow");
  let [records, rules] = [0, null];
  const look = async () => {
    const agenda = await api.call("GetAgenda", { tournament_id: id });
    if (agenda.records !== records) {
      records = agenda.records;
      const event = await api.call("GetTournament", { tournament_id: id });
      fill(element, await (event.game_id ? ofALoneGame : ofATournament)(api, event, agenda, look), (rules ??= h(".panel", rulesOf(agenda.terms))));
    }
    return element.isConnected;
  };
  repeatedly(1500, look);
  return element;
}
