// The player's panel. It offers what the server lists as legal, and nothing else.

import { buildingsInWords } from "./board.js";
import { awaited, lotOf } from "./centre.js";
import { choiceButtons, choiceQuestion } from "./choosing.js";
import { claimBanner } from "./claim.js";
import { bundle, cardText } from "./deed.js";
import { button, field, fill, h } from "./dom.js";
import { deedName, who } from "./marks.js";
import { change, money, SumField } from "./money.js";
import { countdown } from "./players.js";
import { overruling, placeOf } from "./result.js";
import { has, hasAuctions } from "./rules.js";
import { ask } from "./site.js";
import { openTrade, resumeTrade } from "./trade.js";
import { ordinal, titled } from "./words.js";

// In the order that they are offered. The first that is legal is the usual answer.
const ANSWERS = {
  roll: "Throw the dice", buy: "Buy", upgrade: "Go up a level", end: "End the turn", keep: "Keep them mortgaged", reject: "Reject", accept: "Accept",
  decline: "Send to auction", use_card: "Use the jail card", bail: "Pay the fine", bankrupt: "Go bankrupt",
};
const WORKS = { build: "Build", sell: "Sell one", sell_group: "Sell all", mortgage: "Mortgage", redeem: "Redeem" };

function labelOf(game, { kind }) {
  if (kind !== "decline") return ANSWERS[kind] ?? titled(kind);
  return { choose: "Draw another card", upgrade: "Stay at this level" }[game.frame.waiting] ?? (hasAuctions(game.cover) ? ANSWERS.decline : "Leave it");
}

function wayOut({ edition, cover }, { cards }) {
  if (has(edition, "quick_jail")) return `Throwing first ${cards ? "uses your jail card" : `costs you ${money(edition, cover.options.jail_fine)}`}.`;
  return edition.dice.length > 1 ? "A double gets you out." : "With one die, no throw gets you out early.";
}

function question(game, seat, prompt, choices) {
  const { players, debt, offer, auction } = game.frame;
  const { cash, jailed, level } = players[seat.number];
  switch (prompt.kind) {
    case "roll":
      return [jailed ? "You are in jail" : "Your throw", jailed && wayOut(game, players[seat.number])];
    case "buy":
      return ["Buy it?", [deedName(game.edition, prompt.square), ` costs ${game.money(prompt.price)}, and you have ${game.money(cash)}.`]];
    case "auction": {
      const how = auction.sealed ? `Bid the most that you would pay. The winner pays ${game.money(1)} more than the next bid.` : "";
      return ["Your bid", [lotOf(game, auction), ` is printed at ${game.money(prompt.price)}, and you have ${game.money(cash)}. ${how}`]];
    }
    case "place":
      return ["Place your building", "Choose its street."];
    case "debt": {
      const outlook = choices.means < debt.amount ? `All that you can raise is ${game.money(choices.means)}.` : "It is paid as soon as you have it.";
      return [`Raise ${game.money(debt.amount - cash)}`, ["You owe ", who(game, debt.creditor), ` ${game.money(debt.amount)}, and have ${game.money(cash)}. ${outlook}`]];
    }
    case "offer":
      return ["An offer", [who(game, offer.maker), " would give you", bundle(game, offer.give), "for your", bundle(game, offer.get)]];
    case "mortgages":
      return ["Mortgaged deeds came to you", "Redeem them now, and there is no more interest to pay."];
    case "choose":
      return choiceQuestion(game);
    case "upgrade": {
      const gain = `It adds ${game.money(game.edition.level_salary)} to your salary from now on`;
      return [`Go up to level ${level + 1}?`, `${gain}. It costs ${game.money(prompt.price)}, and you have ${game.money(cash)}.`];
    }
    default:
      return ["Anything else?", ""];
  }
}

function commandButton(game, seat, { kind, cash, ...given }, label, isUsual) {
  const command = { [kind]: kind === "accept" ? { offer: game.frame.offer.number } : given };
  const place = "square" in given ? `: ${game.edition.squares[given.square].name}` : "";
  const more = { "data-key": `${kind}${place}`, "aria-label": place !== "" && `${label}${place}, ${change(game.edition, cash)}` };
  return button(isUsual ? ".primary" : "", [label, cash !== 0 && h("small", change(game.edition, cash))], () => seat.send(command), more);
}

/** Once the player types, the figure is theirs: a rival's bid changes only its limits. */
function bidding(game, seat, { legal: { least_bid: least, most_bid: most }, price }, isSealed, memory) {
  const auction = game.frame.auction.number;
  const draft = !memory.amount && seat.draft("bid");
  const amount = (memory.amount ??= new SumField(game.edition, {
    required: true, "data-key": "bid",
    oninput: () => ((memory.isTyped = true), seat.keepDraft("bid", { auction, units: amount.units })),
    onfocus: () => memory.isTyped || amount.input.select(),
  }));
  amount.limit(least, most);
  if (draft?.auction === auction && draft.units) [memory.isTyped, amount.units] = [true, draft.units];
  if (!memory.isTyped) amount.units = isSealed ? Math.max(least, Math.min(most, price)) : least;
  const bid = (sum) => ((memory.isTyped = false), seat.keepDraft("bid", null), seat.send({ bid: { amount: sum } }));
  const onsubmit = (event) => (event.preventDefault(), bid(amount.units));
  const quick = [...new Set([least + 9, least + 49, price].filter((each) => each > least && each <= most))].sort((a, b) => a - b);
  return h(
    "form.bidding",
    { onsubmit },
    field(`From ${game.money(least)} to ${game.money(most)}`, amount.element),
    h("button.primary", { "data-key": "Bid" }, "Bid"),
    button("", "Pass", () => seat.send({ pass: {} })),
    h(".row", quick.map((each) => button(".small", `Bid ${game.money(each)}`, () => bid(each)))),
  );
}

/** `isNeeded` opens the list. Otherwise it stays as the player left it. */
function works(game, seat, commands, isNeeded, memory) {
  const rows = [...Map.groupBy(commands, (command) => command.square)].sort(([one], [other]) => one - other).map(([number, own]) => {
    const deed = game.frame.deeds[number];
    const state = deed.mortgaged ? "mortgaged" : buildingsInWords(game.edition, deed);
    return h("li", h("span", deedName(game.edition, number), state && h("small", state)), h(".row", own.map((each) => commandButton(game, seat, each, WORKS[each.kind]))));
  });
  const builds = commands.some((command) => command.kind === "build");
  const onclick = (event) => (memory.isOpen = !event.currentTarget.parentElement.open);
  const summary = h("summary", { "data-key": "works", onclick }, builds ? "Build, or raise money" : "Your deeds");
  return rows.length > 0 && h("details.works", { open: isNeeded || (memory.isOpen ?? builds) }, summary, h("ul", rows));
}

/** The kept cards that can be played now, and those that could if they had a use. */
function hand(game, seat, { commands, unplayable }) {
  const play = ({ card }) => button(".small", "Play this card", () => seat.send({ play: { card } }), { "data-key": `play ${card}` });
  const rows = [
    ...commands.filter((command) => command.kind === "play").map((command) => h("li", cardText(game.edition, command.card), play(command))),
    ...unplayable.map(([card, why]) => h("li", cardText(game.edition, card), h("small.muted", why))),
  ];
  const different = new Map(rows.map((row) => [row.textContent, row]));
  return rows.length > 0 && h("ul.hand", { "aria-label": "Your cards" }, [...different.values()]);
}

function asked(game, seat, prompt, choices, memory) {
  const [title, text] = question(game, seat, prompt, choices);
  const order = (command) => (Object.keys(ANSWERS).indexOf(command.kind) + 1 || Infinity);
  const answers = choices.commands.filter((command) => !("square" in command) && !["play", "claim"].includes(command.kind)).sort((one, other) => order(one) - order(other));
  const isUsual = (command) => command === answers[0] && !["bankrupt", "reject", "decline"].includes(command.kind);
  return [
    h("header", h("h2", { tabindex: -1 }, title), countdown(prompt.endsAt, () => seat.lapse())),
    h(".question", text || `You have ${game.money(game.frame.players[seat.number].cash)}.`),
    prompt.kind === "auction" && bidding(game, seat, prompt, game.frame.auction.sealed, memory),
    prompt.kind === "choose" && choiceButtons(game, seat),
    h(".answers", answers.map((each) => commandButton(game, seat, each, labelOf(game, each), isUsual(each)))),
    hand(game, seat, choices),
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
  (find(".claim button") || former || usual || kept || find("h2")).focus({ preventScroll: true });
}

export function decision(game, seat, afterwards) {
  const element = h("section.panel.decision", { "aria-label": "Your move", tabindex: -1 });
  const [memory, claim] = [{}, claimBanner(game, seat)];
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
      claim,
      prompt ? asked(game, seat, prompt, choices, memory) : idle(game, seat, afterwards),
      h("p.trouble", { role: "alert" }, seat.refusal),
      mayAct && works(game, seat, choices.commands.filter((each) => each.kind in WORKS), ["debt", "place", "mortgages"].includes(prompt?.kind), memory),
      mayAct && choices.no_building && h("p.muted.small.no-building", choices.no_building),
      h(
        ".row.others",
        mayAct && choices.partners.length > 0 && button("", frame.offer ? "Counter-offer" : "Offer a trade", () => openTrade(game, seat, choices)),
        frame.players[seat.number].leaving ? h("small.muted", "You go out when this turn ends.") : choices?.may_resign && button(".quiet", "Resign", resign),
      ),
    );
    if (hadFocus) focusAgain(element, prompt && [frame.round, frame.turn, prompt.kind, frame.auction?.number, frame.choice?.topic].join(), memory);
    if (mayAct && choices.partners.length > 0) resumeTrade(game, seat, choices);
    if (game.last.over) seat.forgetDrafts();
    document.title = document.title.replace(/^(● )?/, seat.at(game.last).prompt ? "● " : "");
  };
  seat.addEventListener("change", draw);
  game.whenever(draw);
  return element;
}
