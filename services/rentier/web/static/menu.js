// Draws the items of a decision as the server describes them: see MenuItem in rules/wording.py.

import { button, fill, h, named } from "./dom.js";
import { deedName } from "./icons.js";
import { change } from "./money.js";

const inSection = (choices, section) => choices?.items.filter((item) => item.section === section) ?? [];
const keyOf = ({ command }) => Object.entries(command).flatMap(([kind, fields]) => [kind, ...Object.values(fields)]).join(" ");

function itemButton(game, seat, item, label = item.short, facts = item.notes, more = {}) {
  const small = [...facts, item.cash !== 0 && change(game.edition, item.cash)].filter(Boolean).join(" · ");
  return button(item.usual ? ".primary" : "", [label, small && h("small", small)], () => seat.send(item.command), { "data-key": keyOf(item), ...more });
}

/** A square can have several answers. They then stand together, and those that a short list would leave out come last. */
function bySquare(items) {
  const groups = [...Map.groupBy(items, (item) => item.square).values()];
  return groups.length === items.length ? items : groups.sort((one, other) => Boolean(one[0].more) - Boolean(other[0].more)).flat();
}

export function answers(game, seat, choices) {
  // To leave a choice to the rules is only another way to give its usual answer.
  const offered = inSection(choices, "answer").filter((item) => !item.refusal && !(item.more && item.command.decline));
  const { squares, others = [] } = Object.groupBy(offered, (item) => (item.square === null ? "others" : "squares"));
  const plain = (item) => {
    const element = itemButton(game, seat, item);
    if (item.detail) element.append(h("small.detail", item.detail));
    return element;
  };
  return [
    squares && h("p.muted.small", "Choose here, or a marked square on the board."),
    squares && h(".choices", bySquare(squares).map((item) => itemButton(game, seat, item, deedName(game.edition, item.square), [item.short, ...item.notes]))),
    h(".answers", others.map(plain)),
  ];
}

/** For a click on the board. Where the square has several answers, it leads to their buttons. */
export function pickSquare(game, seat, square) {
  const { prompt, choices } = game.isAtEnd ? seat.at(game.frame) : {};
  const items = prompt ? inSection(choices, "answer").filter((item) => item.square === square) : [];
  if (items.length === 1) seat.send(items[0].command);
  if (items.length < 2) return;
  const buttons = items.map((item) => document.querySelector(`.choices [data-key="${CSS.escape(keyOf(item))}"]`));
  buttons.at(-1)?.scrollIntoView({ block: "nearest" });
  buttons[0]?.focus({ focusVisible: true });
}

export function extras(game, seat, choices) {
  const row = (item) => h("li", named(item.detail || item.label), item.refusal ? h("small.muted", item.refusal) : itemButton(game, seat, item, item.short, item.notes, { class: "small" }));
  const rows = inSection(choices, "extra").map(row);
  return rows.length > 0 && h("ul.extras", { "aria-label": "You may also" }, rows);
}

/** `isNeeded` opens the list. Otherwise it stays as the player left it. */
export function deeds(game, seat, choices, isNeeded, memory) {
  const { refused = [], items = [] } = Object.groupBy(inSection(choices, "deed"), (item) => (item.refusal ? "refused" : "items"));
  const one = (item) => itemButton(game, seat, item, item.short, [], { "aria-label": `${item.short}: ${game.edition.squares[item.square].name}, ${change(game.edition, item.cash)}` });
  const rows = [...Map.groupBy(items, (item) => item.square)].sort(([one], [other]) => one - other).map(([number, own]) => {
    const deed = game.frame.deeds[number];
    const state = deed.mortgaged ? "mortgaged" : game.look.standing(game, number);
    return h("li", h("span", deedName(game.edition, number), state && h("small", state)), h(".row", own.sort((a, b) => (a.cash > 0) - (b.cash > 0)).map(one)));
  });
  const builds = items.some(({ command }) => command.build ?? command.construct ?? command.demolish);
  const onclick = (event) => (memory.isOpen = !event.currentTarget.parentElement.open);
  const summary = h("summary", { "data-key": "deeds", onclick }, builds ? "Build, or raise money" : "Your deeds");
  return [
    rows.length > 0 && h("details.own-deeds", { open: isNeeded || (memory.isOpen ?? builds) }, summary, h("ul", rows)),
    refused.map((item) => h("p.muted.small.refused", item.refusal)),
  ];
}

/** The table waits only a moment for these, so they are offered however far behind the board is. With none, it is empty. */
export function urgentBanner(game, seat) {
  const element = h(".urgent-moves", { role: "status" });
  let drawn = "";
  const draw = () => {
    const items = inSection(seat.at(game.last).choices, "urgent");
    if (drawn === (drawn = JSON.stringify(items))) return;
    const focused = document.activeElement;
    const hadFocus = element.contains(focused);
    fill(element, items.map((item) => [h("p", `${item.label}.`), itemButton(game, seat, item), h("small", item.detail)]));
    const isFree = focused === document.body || element.parentElement?.contains(focused);
    if (items.length ? isFree : hadFocus) (element.querySelector("button") ?? element.parentElement).focus({ preventScroll: true });
  };
  seat.addEventListener("change", draw);
  game.whenever(draw);
  return element;
}
