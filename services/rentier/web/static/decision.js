// The player's panel. The server describes each decision; only bids and offers have words and controls of their own here.

import { awaited, lotOf } from "./centre.js";
import { bundle } from "./deed.js";
import { button, field, fill, h } from "./dom.js";
import { who } from "./icons.js";
import { answers, deeds, extras, urgentBanner } from "./menu.js";
import { SumField } from "./money.js";
import { countdown } from "./players.js";
import { overruling, placeOf } from "./result.js";
import { ask } from "./site.js";
import { openTrade, resumeTrade } from "./trade.js";
import { ordinal } from "./words.js";

function question(game, seat, prompt, { text }) {
  const { players, offer, auction } = game.frame;
  const cash = game.money(players[seat.number].cash);
  if (prompt.kind === "offer") return [who(game, offer.maker), " would give you", bundle(game, offer.give), "for your", bundle(game, offer.get)];
  if (prompt.kind !== "auction") return `${text} You have ${cash}.`;
  const how = auction.sealed ? `Bid the most that you would pay. The winner pays ${game.money(auction.step || 1)} more than the next bid.` : "";
  return [lotOf(game, auction), ` is printed at ${game.money(prompt.price)}, and you have ${cash}. ${how}`];
}

/** Once the player types, the figure is theirs: a rival's bid changes only its limits. */
function bidding(game, seat, { legal: { least_bid: least, most_bid: most }, price }, isSealed, memory) {
  const [auction, step] = [game.frame.auction.number, game.frame.auction.step || 1];
  const inSteps = (sum) => Math.ceil(sum / step) * step;
  const draft = !memory.amount && seat.draft("bid");
  const amount = (memory.amount ??= new SumField(game.edition, {
    required: true, "data-key": "bid",
    oninput: () => ((memory.isTyped = true), seat.keepDraft("bid", { auction, units: amount.units })),
    onfocus: () => memory.isTyped || amount.input.select(),
  }));
  amount.limit(least, most, step);
  if (draft?.auction === auction && draft.units) [memory.isTyped, amount.units] = [true, draft.units];
  if (!memory.isTyped) amount.units = isSealed ? Math.max(least, Math.min(most, inSteps(price))) : least;
  const bid = (sum) => ((memory.isTyped = false), seat.keepDraft("bid", null), seat.send({ bid: { amount: sum } }));
  const onsubmit = (event) => (event.preventDefault(), bid(amount.units));
  const quick = [...new Set([least + 9, least + 49, price].map(inSteps).filter((each) => each > least && each <= most))].sort((a, b) => a - b);
  return h(
    "form.bidding",
    { onsubmit },
    field(`From ${game.money(least)} to ${game.money(most)}${step > 1 ? `, in steps of ${game.money(step)}` : ""}`, amount.element),
    h("button.primary", { "data-key": "Bid" }, "Bid"),
    button("", "Pass", () => seat.send({ pass: {} })),
    h(".row", quick.map((each) => button(".small", `Bid ${game.money(each)}`, () => bid(each)))),
  );
}

function asked(game, seat, prompt, choices, memory) {
  return [
    h("header", h("h2", { tabindex: -1 }, choices.title), countdown(prompt.endsAt, () => seat.lapse())),
    h(".question", question(game, seat, prompt, choices)),
    prompt.kind === "auction" && bidding(game, seat, prompt, game.frame.auction.sealed, memory),
    answers(game, seat, choices),
    extras(game, seat, choices),
  ];
}

function verdict(game, seat) {
  const place = placeOf(game, seat.number);
  if (place) return place === 1 ? "You won" : `You came ${ordinal(place)}`;
  const without = { ranked: "You score nothing", void: "The game is void", replayed: "Your table is played again", called_off: "The game was called off" };
  return without[overruling(game)?.state] ?? "The game was halted";
}

function idle(game, seat, afterwards) {
  const { over, players, claims, actor, paused } = game.frame;
  const heading = (text) => h("header", h("h2", { tabindex: -1 }, text));
  if (!game.isAtEnd) {
    const { prompt } = seat.at(game.last);
    const title = game.following ? (players[seat.number].out ? "You are out" : "Play goes on") : prompt ? "It is your move" : "You are looking back";
    const catchUp = button(prompt && !game.following ? ".primary" : "", "Skip to now", () => game.follow());
    return [h("header", h("h2", { tabindex: -1 }, title), prompt && countdown(prompt.endsAt)), h(".answers", catchUp)];
  }
  if (over) return [heading(verdict(game, seat)), h(".answers", afterwards())];
  if (players[seat.number].out) return [heading("You are out"), h(".question", "You can watch the rest of the game.")];
  if (game.live?.away[seat.number]) {
    return [heading("You were away"), h(".question", "The host is playing the defaults for you."), h(".answers", button(".primary", "I am back", () => seat.send()))];
  }
  const isHeldBack = claims && actor === seat.number && !paused;
  return [heading("Waiting"), h(".question", isHeldBack ? "The table waits a moment for a claim of rent." : awaited(game))];
}

/** A new question gives the focus to its usual answer. Within one it stays put, so a second Enter is no surprise. */
function focusAgain(element, question, memory) {
  const find = (selector) => element.querySelector(selector);
  const isTheSame = question && question === memory.question && memory.key;
  const former = isTheSame && (find(`[data-key="${CSS.escape(memory.key)}"]`) ?? find("summary") ?? find("h2"));
  const usual = question ? (find("input") ?? find(".primary")) : find("a.primary");
  const kept = !question && document.activeElement.dataset.key && document.activeElement;
  if (question) memory.question = question;
  (find(".urgent-moves button") || former || usual || kept || find("h2")).focus({ preventScroll: true });
}

export function decision(game, seat, afterwards) {
  const element = h("section.panel.decision", { "aria-label": "Your move", tabindex: -1 });
  const [memory, urgent] = [{}, urgentBanner(game, seat)];
  const resign = () => ask("Resign this game?", "Resign", (_, signal) => seat.insist({ resign: {} }, signal), h("p", "You go out by the end of the turn in play, and cannot come back."));
  let drawn = [];
  const draw = () => {
    const { frame } = game;
    let { choices, prompt } = game.isAtEnd ? seat.at(frame) : {};
    if (!choices || (prompt?.kind === "auction" && game.live?.auction?.standing >= prompt.legal.most_bid)) prompt = null;
    element.ariaBusy = String(seat.isSending);
    const state = [game.isAtEnd && frame, game.following, choices, seat.at(game.last).prompt, Boolean(prompt), seat.refusal, game.live?.away[seat.number], game.result];
    if (state.every((part, n) => part === drawn[n])) return;
    drawn = state;
    if (!game.last.auction) [memory.amount, memory.isTyped] = [null, false];
    if (element.contains(document.activeElement) && element.matches(".asked")) memory.key = document.activeElement.dataset.key;
    const mayAct = choices && (prompt || (frame.actor !== seat.number && !frame.auction));
    const hadFocus = element.contains(document.activeElement) || document.activeElement === document.body;
    element.classList.toggle("asked", Boolean(prompt));
    fill(
      element,
      urgent,
      prompt ? asked(game, seat, prompt, choices, memory) : idle(game, seat, afterwards),
      h("p.trouble", { role: "alert" }, seat.refusal),
      mayAct && deeds(game, seat, choices, ["debt", "place", "mortgages"].includes(prompt?.kind), memory),
      h(
        ".row.others",
        mayAct && choices.partners.length > 0 && button("", frame.offer ? "Counter-offer" : "Offer a trade", () => openTrade(game, seat, choices)),
        frame.players[seat.number].leaving ? h("small.muted", "You go out when this turn ends.") : choices?.may_resign && button(".quiet", "Resign", resign),
      ),
    );
    if (hadFocus) focusAgain(element, prompt && [frame.round, frame.turn, prompt.kind, frame.auction?.number, prompt.kind !== "debt" && choices.title].join(), memory);
    if (mayAct && choices.partners.length > 0) resumeTrade(game, seat, choices);
    if (game.last.over) seat.forgetDrafts();
    document.title = document.title.replace(/^(● )?/, seat.at(game.last).prompt ? "● " : "");
  };
  seat.addEventListener("change", draw);
  game.whenever(draw);
  return element;
}
