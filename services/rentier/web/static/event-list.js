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

export function eventList(events, otherwise) {
  const item = (event) => {
    const href = event.href ?? (event.game_id ? `/games/${event.game_id}` : `/events/${event.tournament_id}`);
    return h("li", h("a", { href, "data-key": href }, h("span", h("b", named(titleOf(event))), h("small", factsOf(event))), statePill(event)));
  };
  return events.length ? h("ul.events", events.map(item)) : h("p.muted", otherwise);
}
