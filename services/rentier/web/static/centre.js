// The middle of the board: the dice, and whatever the game is about just now.

import { bundle, deedCard } from "./deed.js";
import { fill, h } from "./dom.js";
import { deedName, who } from "./icons.js";
import { money } from "./money.js";
import { countdown } from "./players.js";
import { overruling, rulingsOf } from "./result.js";
import { aPiece, has } from "./rules.js";
import { counted, ordinal, sentence } from "./words.js";

export const awaited = (game) =>
  game.frame.paused ? "Paused by a director"
  : game.frame.auction ? "Waiting for bids"
  : [who(game, game.frame.actor), ` ${game.header.awaited[game.frame.waiting]}`];

export const lotOf = (game, { lot, square }) => (lot === "deed" ? deedName(game.edition, square) : aPiece(game.edition, lot));

function auctionCard(game) {
  const terms = game.frame.auction;
  const bidding = game.live?.auction;
  const lastWord = (seat) => {
    const answer = bidding?.answers.findLast((each) => each.seat === seat);
    return !answer ? "…" : answer.amount === null ? "passed" : game.money(answer.amount);
  };
  const rows = terms.bidders.map(({ seat }) =>
    h("li", { class: bidding?.leader === seat && "leads" }, who(game, seat), h("b", terms.sealed ? "sealed" : lastWord(seat))),
  );
  const { live } = game;
  const left = game.edition.auction_seconds > 0 && !terms.sealed && live?.deadline > 0 && h("p.closing", "Time left ", countdown(live.heard + live.deadline - live.time));
  return h(".notice.auction", h(".eyebrow", terms.sealed ? "Sealed auction" : "Open auction"), h(".headline", lotOf(game, terms)), left, h("ul", rows));
}

function offerCard(game) {
  const { maker, taker, give, get } = game.frame.offer;
  const side = (seat, things) => h("div", h("p", who(game, seat), " gives"), bundle(game, things));
  return h(".notice", h(".eyebrow", "An offer"), h(".sides", side(maker, give), side(taker, get)));
}

function ending({ edition, header, frame }) {
  const ranked = has(edition, "first_broke") ? "the most cash wins" : "the greatest worth wins";
  return {
    last_player: "Everybody else is out.",
    max_rounds: `The last round is over, and ${ranked}.`,
    bankruptcies: `The ${ordinal(header.options.bankruptcies_to_end ?? 1)} player has gone out, and ${ranked}.`,
    time_up: `Time is up, and ${ranked}.`,
    cannot_pay: `A player could not pay, and ${ranked}.`,
    full_tower: `Their ${edition.tower_name} is full. The others rank by how full theirs are.`,
    side_out: `One side is out, and ${ranked}.`,
    goal: `They were the first to hold ${money(edition, edition.winning_cash)} in cash. The others rank by worth.`,
  }[frame.outcome.reason];
}

const NO_WINNER = { ranked: "Nobody scores", void: "The game is void", replayed: "This game does not count", called_off: "The game was called off" };

function countedCard(game, result) {
  const row = (place, { seat, worth }) => h("li", h("span", place, " ", who(game, seat)), h("b", place === "–" ? "scores nothing" : worth !== null && game.money(worth)));
  const rows = [...result.ranking.map((each, n) => row(ordinal(n + 1), each)), ...result.unplaced.map((each) => row("–", each))];
  const [winner] = result.ranking;
  return h(
    ".notice.result",
    h(".eyebrow", result.ruling ? "A director's decision" : "Game over"),
    h(".headline", winner ? [who(game, winner.seat), " wins"] : NO_WINNER[result.state]),
    result.ruling ? h("p.ending", rulingsOf(result)[0]) : game.frame.halted && h("p.ending", sentence(`the game was halted: ${game.frame.halted}`)),
    rows.length > 0 && h("ul", rows),
  );
}

function resultCard(game) {
  const { outcome, halted } = game.frame;
  if (overruling(game)) return countedCard(game, game.result);
  if (!outcome) return h(".notice", h(".eyebrow", "Game stopped"), h("p", sentence(`the game was halted: ${halted}`)));
  const rows = outcome.ranking.map((seat, n) => h("li", h("span", ordinal(n + 1), " ", who(game, seat)), h("b", game.money(outcome.worth[n]))));
  return h(".notice.result", h(".eyebrow", "Game over"), h(".headline", who(game, outcome.ranking[0]), game.caveat && !game.result ? " wins on the board" : " wins"), h("p.ending", ending(game)), h("ul", rows));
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

function clock(game) {
  const { frame, now, header } = game;
  if (frame.time_up) return h("li.urgent", `Time is up: the last ${header.options.equal_turns ? "round" : "turn"}`);
  const isRunning = (game.following || game.isAtEnd) && !game.last.over && !game.last.paused && now?.time_up > 0;
  return h("li", isRunning ? ["Time left ", countdown(now.heard + now.time_up - now.time)] : counted(header.options.minutes, "minute"));
}

/** What only some rules have: the time, the goal, the pot, and what a mechanic adds. */
function stakes(game) {
  const { edition, frame, header } = game;
  return h(
    "ul.stakes",
    header.options.minutes && clock(game),
    edition.winning_cash > 0 && h("li", `First to ${game.money(edition.winning_cash)}`),
    header.options.parking_pot && h("li", `Pot ${game.money(frame.pot ?? 0)}`),
    game.look.stakes(game),
  );
}

const unclaimed = (game, { owner, debtor, amount }) => h("p.unclaimed", who(game, owner), ` may claim ${game.money(amount)} from `, who(game, debtor));

export function centre(game) {
  const element = h(".centre");
  let chosen = null;
  const draw = () => {
    const { frame } = game;
    const most = game.header.options.max_rounds;
    // On a phone a square's card needs all of the room.
    const hasRoom = !frame.over && (chosen === null || !matchMedia("(max-width: 36rem)").matches);
    fill(
      element,
      h(
        ".centre-top",
        h("div", `Round ${frame.round}`, most && most < 1000 ? ` of ${most}` : "", hasRoom && stakes(game)),
        h(".dice", frame.thrown && game.look.dice(frame.thrown)),
      ),
      game.look.around(game, h(".centre-subject", chosen === null ? subject(game) : deedCard(game, chosen))),
      h("div", hasRoom && frame.claims?.map((claim) => unclaimed(game, claim)), h("p.centre-awaited", !frame.over && awaited(game))),
    );
  };
  game.whenever(draw);
  const choose = (number) => {
    chosen = number;
    draw();
  };
  return { element, choose };
}
