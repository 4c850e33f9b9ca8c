// The player's panel. It offers what the server lists as legal, and nothing else.

import { buildingsInWords } from "./board.js";
import { awaited, lotOf } from "./centre.js";
import { bundle } from "./deed.js";
import { button, field, fill, h } from "./dom.js";
import { deedName, who } from "./marks.js";
import { countdown } from "./players.js";
import { ask } from "./site.js";
import { openTrade } from "./trade.js";
import { figure, ordinal, signed, titled } from "./words.js";

// In the order that they are offered. The first that is legal is the usual answer.
const ANSWERS = {
  roll: "Throw the dice", buy: "Buy", end: "End the turn", keep: "Keep them mortgaged", reject: "Reject", accept: "Accept",
  decline: "Send to auction", use_card: "Use the jail card", bail: "Pay the fine", bankrupt: "Go bankrupt",
};
const WORKS = { build: "Build", sell: "Sell one", sell_group: "Sell all", mortgage: "Mortgage", redeem: "Redeem" };

function question(game, seat, prompt, choices) {
  const { players, debt, offer, auction } = game.frame;
  const { cash, jailed } = players[seat.number];
  switch (prompt.kind) {
    case "roll":
      return [jailed ? "You are in jail" : "Your throw", jailed && "A double gets you out."];
    case "buy":
      return ["Buy it?", [deedName(game.edition, prompt.square), ` costs ${figure(prompt.price)}, and you have ${figure(cash)}.`]];
    case "auction": {
      const how = auction.sealed ? "Bid the most that you would pay. The winner pays one more than the next bid." : "";
      return ["Your bid", [lotOf(game, auction), ` is printed at ${figure(prompt.price)}. ${how}`]];
    }
    case "place":
      return ["Place your building", "Choose its street."];
    case "debt": {
      const outlook = choices.means < debt.amount ? `All that you can raise is ${figure(choices.means)}.` : "It is paid as soon as you have it.";
      return [`Raise ${figure(debt.amount - cash)}`, ["You owe ", who(game, debt.creditor), ` ${figure(debt.amount)}, and have ${figure(cash)}. ${outlook}`]];
    }
    case "offer":
      return ["An offer", [who(game, offer.maker), " would give you", bundle(game, offer.give), "for your", bundle(game, offer.get)]];
    case "mortgages":
      return ["Mortgaged deeds came to you", "Redeem them now, and there is no more interest to pay."];
    default:
      return ["Anything else?", ""];
  }
}

function commandButton(game, seat, { kind, cash, ...given }, label, isUsual) {
  const command = { [kind]: kind === "accept" ? { offer: game.frame.offer.number } : given };
  const place = "square" in given ? `: ${game.edition.squares[given.square].name}` : "";
  const more = { "data-key": `${kind}${place}`, "aria-label": place !== "" && `${label}${place}, ${signed(cash)}` };
  return button(isUsual ? ".primary" : "", [label, cash !== 0 && h("small", signed(cash))], () => seat.send(command), more);
}

function bidding(seat, { legal: { least_bid: least, most_bid: most }, price }, typed) {
  const value = Math.max(least, Math.min(most, typed ?? least));
  const amount = h("input", { type: "number", inputmode: "numeric", required: true, min: least, max: most, value, "data-key": "bid" });
  const onsubmit = (event) => (event.preventDefault(), seat.send({ bid: { amount: amount.valueAsNumber } }));
  const quick = [...new Set([least + 9, least + 49, price].filter((each) => each > least && each <= most))].sort((a, b) => a - b);
  return h(
    "form.bidding",
    { onsubmit },
    field(`From ${figure(least)} to ${figure(most)}`, amount),
    h("button.primary", { "data-key": "Bid" }, "Bid"),
    button("", "Pass", () => seat.send({ pass: {} })),
    h(".row", quick.map((each) => button(".small", `Bid ${figure(each)}`, () => seat.send({ bid: { amount: each } })))),
  );
}

/** `isNeeded` opens the list. Otherwise it stays as the player left it. */
function works(game, seat, commands, isNeeded, memory) {
  const rows = [...Map.groupBy(commands, (command) => command.square)].sort(([one], [other]) => one - other).map(([number, own]) => {
    const deed = game.frame.deeds[number];
    const state = deed.mortgaged ? "mortgaged" : buildingsInWords(deed);
    return h("li", h("span", deedName(game.edition, number), state && h("small", state)), h(".row", own.map((each) => commandButton(game, seat, each, WORKS[each.kind] ?? titled(each.kind)))));
  });
  const builds = commands.some((command) => command.kind === "build");
  const onclick = (event) => (memory.isOpen = !event.currentTarget.parentElement.open);
  const summary = h("summary", { "data-key": "works", onclick }, builds ? "Build, or raise money" : "Your deeds");
  return rows.length > 0 && h("details.works", { open: isNeeded || (memory.isOpen ?? builds) }, summary, h("ul", rows));
}

function asked(game, seat, prompt, choices, memory) {
  const [title, text] = question(game, seat, prompt, choices);
  const order = (command) => (Object.keys(ANSWERS).indexOf(command.kind) + 1 || Infinity);
  const answers = choices.commands.filter((command) => !("square" in command)).sort((one, other) => order(one) - order(other));
  const isUsual = (command) => command === answers[0] && !["bankrupt", "reject"].includes(command.kind);
  return [
    h("header", h("h2", { tabindex: -1 }, title), countdown(prompt.endsAt, () => seat.lapse())),
    text && h(".question", text),
    prompt.kind === "auction" && bidding(seat, prompt, memory.bid ?? (game.frame.auction.sealed ? prompt.price : null)),
    h(".answers", answers.map((each) => commandButton(game, seat, each, ANSWERS[each.kind] ?? titled(each.kind), isUsual(each)))),
  ];
}

function idle(game, seat, afterwards) {
  const { over, outcome, players } = game.frame;
  const heading = (text) => h("header", h("h2", { tabindex: -1 }, text));
  if (!game.isAtEnd) {
    return [heading(game.following ? "The others are moving" : "You are looking back"), h(".answers", button("", "Skip to now", () => game.follow()))];
  }
  if (over) {
    const place = outcome?.ranking.indexOf(seat.number) + 1;
    return [heading(!outcome ? "The game was halted" : place === 1 ? "You won" : `You came ${ordinal(place)}`), h(".answers", afterwards())];
  }
  if (players[seat.number].out) return [heading("You are out"), h(".question", "You can watch the rest of the game.")];
  if (game.live?.away[seat.number]) {
    return [heading("You were away"), h(".question", "The host is playing the defaults for you."), h(".answers", button(".primary", "I am back", () => seat.send()))];
  }
  return [heading("Waiting"), h(".question", awaited(game))];
}

export function decision(game, seat, afterwards) {
  const element = h("section.panel.decision", { "aria-label": "Your move" });
  const memory = {};
  // A key that is held down must not answer the next question too.
  element.addEventListener("keydown", (event) => event.repeat && ["Enter", " "].includes(event.key) && event.preventDefault());
  element.oninput = (event) => (memory.bid = event.target.valueAsNumber || undefined);
  const resign = () => ask("Resign this game?", "Resign", () => seat.send({ resign: {} }), h("p", "You go out by the end of the turn in play, and cannot come back."));
  let drawn = [];
  const draw = () => {
    const { frame } = game;
    let { choices, prompt } = game.isAtEnd ? seat.at(frame) : {};
    if (!choices || (prompt?.kind === "auction" && game.live?.auction?.standing >= prompt.legal.most_bid)) prompt = null;
    element.ariaBusy = String(seat.isSending);
    const state = [game.isAtEnd && frame, game.following, choices, prompt, seat.refusal, game.live?.away[seat.number]];
    if (state.every((part, n) => part === drawn[n])) return;
    const isNew = prompt && prompt.id !== drawn[3]?.id;
    drawn = state;
    if (!frame.auction) memory.bid = undefined;
    const mayAct = choices && (prompt || (frame.actor !== seat.number && !frame.auction));
    const hadFocus = element.contains(document.activeElement) || document.activeElement === document.body;
    element.classList.toggle("asked", Boolean(prompt));
    fill(
      element,
      prompt ? asked(game, seat, prompt, choices, memory) : idle(game, seat, afterwards),
      h("p.trouble", { role: "alert" }, seat.refusal),
      mayAct && works(game, seat, choices.commands.filter((each) => "square" in each), ["debt", "place", "mortgages"].includes(prompt?.kind), memory),
      h(
        ".row.others",
        mayAct && choices.partners.length > 0 && button("", frame.offer ? "Counter-offer" : "Offer a trade", () => openTrade(game, seat, choices)),
        frame.players[seat.number].leaving ? h("small.muted", "You go out when this turn ends.") : choices?.may_resign && button(".quiet", "Resign", resign),
      ),
    );
    if (hadFocus && (isNew || !element.contains(document.activeElement))) {
      (element.querySelector("input") ?? element.querySelector(".primary") ?? element.querySelector("h2")).focus({ preventScroll: true });
    }
    document.title = document.title.replace(/^(● )?/, prompt ? "● " : "");
  };
  seat.addEventListener("change", draw);
  game.whenever(draw);
  return element;
}
