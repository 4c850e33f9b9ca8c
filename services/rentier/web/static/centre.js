// The middle of the board: the dice, and whatever the game is about just now.

import { bundle, deedCard } from "./deed.js";
import { fill, h } from "./dom.js";
import { deedName, die, who } from "./marks.js";
import { figure, ordinal, sentence } from "./words.js";

const AWAITED = {
  roll: "to throw",
  buy: "to buy or decline",
  place: "to place a building",
  debt: "to raise the money",
  offer: "to answer the offer",
  mortgages: "to keep or redeem",
  end: "to end the turn",
};

export const awaited = (game) =>
  game.frame.paused ? "Paused by a director"
  : game.frame.auction ? "Waiting for bids"
  : [who(game, game.frame.actor), ` ${AWAITED[game.frame.waiting] ?? "to move"}`];

export const lotOf = (game, { lot, square }) => (lot === "deed" ? deedName(game.edition, square) : `a ${lot}`);

function auctionCard(game) {
  const terms = game.frame.auction;
  const bidding = game.live?.auction;
  const lastWord = (seat) => {
    const answer = bidding?.answers.findLast((each) => each.seat === seat);
    return !answer ? "…" : answer.amount === null ? "passed" : figure(answer.amount);
  };
  const rows = terms.bidders.map(({ seat }) =>
    h("li", { class: bidding?.leader === seat && "leads" }, who(game, seat), h("b", terms.sealed ? "sealed" : lastWord(seat))),
  );
  return h(".notice.auction", h(".eyebrow", terms.sealed ? "Sealed auction" : "Open auction"), h(".headline", lotOf(game, terms)), h("ul", rows));
}

function offerCard(game) {
  const { maker, taker, give, get } = game.frame.offer;
  const side = (seat, things) => h("div", h("p", who(game, seat), " gives"), bundle(game, things));
  return h(".notice", h(".eyebrow", "An offer"), h(".sides", side(maker, give), side(taker, get)));
}

function resultCard(game) {
  const { outcome, halted } = game.frame;
  if (!outcome) return h(".notice", h(".eyebrow", "No result"), h("p", sentence(`the game was halted: ${halted}`)));
  const rows = outcome.ranking.map((seat, n) => h("li", h("span", ordinal(n + 1), " ", who(game, seat)), h("b", figure(outcome.worth[n]))));
  return h(".notice.result", h(".eyebrow", "Game over"), h(".headline", who(game, outcome.ranking[0]), " wins"), h("ul", rows));
}

function subject(game) {
  const { frame } = game;
  if (frame.over) return resultCard(game);
  if (frame.auction) return auctionCard(game);
  if (frame.offer) return offerCard(game);
  const drawn = frame.lines.findLast(([kind, text]) => kind === "card" && text.includes('"'));
  if (drawn && frame.waiting !== "buy") return h(".notice.drawn", h(".eyebrow", "A card"), h("p", sentence(drawn[1], game.names)));
  return deedCard(game, frame.players[frame.turn].at);
}

export function centre(game) {
  const element = h(".centre");
  let chosen = null;
  const draw = () => {
    const { frame } = game;
    const most = game.cover.options.max_rounds;
    fill(
      element,
      h(".centre-top", h("span", `Round ${frame.round}`, most && most < 1000 ? ` of ${most}` : ""), h(".dice", frame.thrown?.map(die))),
      h(".centre-subject", chosen === null ? subject(game) : deedCard(game, chosen)),
      h("p.centre-awaited", !frame.over && awaited(game)),
    );
  };
  game.whenever(draw);
  const choose = (number) => {
    chosen = number;
    draw();
  };
  return { element, choose };
}
