// An event in a few words, and a list of them.

import { h, named } from "./dom.js";
import { counted, moment, titled } from "./words.js";

export function statePill(event, isPaused = false) {
  const [kind, text] =
    event.cancel_reason ? ["", "Called off"]
    : event.finished ? ["", "Over"]
    : isPaused ? ["warm", "Paused"]
    : !event.round ? ["warm", event.open ? "Taking entries" : "Not begun"]
    : ["live", event.game_id ? "In play" : `Round ${event.round} of ${event.rounds}`];
  return h("span.pill", { class: kind }, text);
}

export const titleOf = (event) => event.name || (event.game_id ? `A game of ${event.seats}` : `Tournament ${event.tournament_id}`);
export const factsOf = (event) => [!event.game_id && `${titled(event.format)}, ${counted(event.entrants, "entrant")}`, moment(event.created_ms)].filter(Boolean).join(" · ");

const PHASES = { open: ["live", "Open"], closing: ["warm", "Closing"], final: ["live", "In its final"], finished: ["", "Over"], called_off: ["", "Called off"] };

export const isOver = (ladder) => ["finished", "called_off"].includes(ladder.phase);

export function ladderPill(ladder) {
  const [kind, text] = ladder.paused && !isOver(ladder) ? ["warm", "Paused"] : PHASES[ladder.phase];
  return h("span.pill", { class: kind }, text);
}

export const ladderFacts = ({ entrants, games }) => `Ladder, ${counted(entrants, "entrant")} · ${counted(games, "game")}`;

const item = (href, title, facts, pill) => h("li", h("a", { href, "data-key": href }, h("span", h("b", named(title)), h("small", facts)), pill));
const ladderItem = (ladder) => item(`/ladders/${ladder.ladder_id}`, ladder.name, ladderFacts(ladder), ladderPill(ladder));
const eventItem = (event) => item(event.href ?? (event.game_id ? `/games/${event.game_id}` : `/events/${event.tournament_id}`), titleOf(event), factsOf(event), statePill(event));

/** Of tournaments, lone games and ladders. */
export const eventList = (events, otherwise) =>
  events.length ? h("ul.events", events.map((each) => (each.ladder_id ? ladderItem(each) : eventItem(each)))) : h("p.muted", otherwise);
