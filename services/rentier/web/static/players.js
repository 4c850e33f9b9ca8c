// Each player's money and deeds, and the clock of whoever is awaited.

import { cardText } from "./deed.js";
import { fill, h, named } from "./dom.js";
import { mark, seatStyle } from "./icons.js";
import { placeOf } from "./result.js";
import { has } from "./rules.js";
import { counted, ordinal, span } from "./words.js";

/** Counts down by itself for as long as it is on the page. `endsAt` is by `performance.now`. */
export function countdown(endsAt, ended = () => {}) {
  const element = h("span.countdown", { role: "timer" });
  const tick = () => {
    const left = endsAt - performance.now();
    element.textContent = span(left);
    element.classList.toggle("urgent", left < 15_000);
    setTimeout(() => element.isConnected && (left > 0 ? tick() : ended()), 250);
  };
  tick();
  return element;
}

function kept(game, ids) {
  const alike = Map.groupBy(ids.map((id) => cardText(game.edition, id)), (text) => text.textContent);
  return h("ul.kept", { "aria-label": "Kept cards" }, [...alike.values()].map((texts) => h("li", texts.length > 1 && `${texts.length} × `, texts[0])));
}

function card(game, seat, own) {
  const { frame, live } = game;
  const [player, { control }] = [frame.players[seat], game.header.seats[seat]];
  const place = placeOf(game, seat);
  const tags = [
    place > 0 && ordinal(place),
    seat === own ? "you" : control !== "outside" && "bot",
    player.out ? "out" : player.leaving ? "resigning" : player.jailed && "in jail",
    live?.away[seat] && !player.out && "away",
    ...(player.tags ?? []),
    player.cards && counted(player.cards, "jail card"),
  ];
  const isAwaited = frame.actor === seat && !frame.over;
  const clock = isAwaited && live?.deadline > 0 && seat !== own && countdown(live.heard + live.deadline - live.time);
  return h(
    "li.player",
    { class: player.out ? "out" : isAwaited && "awaited", style: seatStyle(seat), "aria-current": isAwaited && "true" },
    mark(seat),
    h(".player-name", h("b", { title: game.names[seat] }, named(game.names[seat])), tags.filter(Boolean).map((tag) => h("span.tag", tag)), clock),
    h(".player-cash", h("span.unseen", "Cash "), game.money(player.cash)),
    game.look.holdings(game, seat) || h("span"),
    h(".player-worth", !has(game.edition, "first_broke") && `worth ${game.money(player.worth)}`),
    player.kept && kept(game, player.kept),
  );
}

export function players(game, own) {
  const list = h("ul.players", { "aria-label": "Players" });
  game.whenever(() => fill(list, game.names.map((_, seat) => card(game, seat, own))));
  return list;
}
