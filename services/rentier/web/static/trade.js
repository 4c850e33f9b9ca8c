// Putting an offer together. The server says, as it changes, whether the rules allow it.

import { field, fill, h, named, select } from "./dom.js";
import { deedName } from "./icons.js";
import { SumField } from "./money.js";
import { closer, dialog, finish, form, whileOpen } from "./site.js";

/** Gives its element, and its field for cash. */
function side(game, seat, tradable, name, begun) {
  const { deeds, players } = game.last;
  const held = tradable.filter((number) => deeds[number]?.owner === seat);
  const box = (number) =>
    h(
      "label.check",
      h("input", { type: "checkbox", name: `${name} deeds`, value: number, checked: begun?.deeds.includes(number) }),
      deedName(game.edition, number),
      h("small", deeds[number].mortgaged ? "mortgaged" : game.money(game.edition.squares[number].price)),
    );
  const cards = h("input", { type: "number", inputmode: "numeric", name: `${name} cards`, min: 0, max: players[seat].cards, value: begun?.cards || null, placeholder: 0 });
  const cash = new SumField(game.edition, { placeholder: 0 });
  if (begun?.cash) cash.units = begun.cash;
  const element = h(
    "fieldset",
    h("legend", name === "give" ? "You give" : [named(game.names[seat]), " gives"]),
    held.length ? held.map(box) : h("p.muted", "No deed can be traded."),
    players[seat].cards > 0 && field("Jail cards", cards),
    field(`Cash, of ${game.money(players[seat].cash)}`, cash.element),
  );
  return { element, cash };
}

/** The draft of an offer, if it can still be made. */
function draftOf(game, seat, partners) {
  const draft = seat.draft("offer");
  return draft && partners.includes(draft.to) && draft.answers === game.last.offer?.number ? draft : null;
}

const resumed = new WeakSet();

/** After a reload, it opens the offer that the player was putting together. */
export function resumeTrade(game, seat, choices) {
  if (!resumed.has(seat) && draftOf(game, seat, choices.partners)) openTrade(game, seat, choices);
}

/** A standing offer to the player is where a counter-offer starts from. */
export function openTrade(game, seat, { partners, tradable }) {
  resumed.add(seat);
  const standing = game.last.offer;
  let begun = draftOf(game, seat, partners) ?? { give: standing?.get, get: standing?.give };
  const partner = select("to", partners.map((each) => [each, game.names[each]]), begun.to);
  const [sides, objection] = [h(".sides"), h("p.objection", { role: "status" })];
  const send = h("button.primary", { disabled: true }, "Send the offer");
  let parts = {};
  const offer = () => {
    const values = new FormData(element);
    const whole = (name) => Math.max(0, Math.trunc(Number(values.get(name))));
    const things = (name) => ({ deeds: values.getAll(`${name} deeds`).map(Number), cards: whole(`${name} cards`), cash: Math.max(0, parts[name].cash.units || 0) });
    return { offer: { to: Number(partner.value), give: things("give"), get: things("get") } };
  };
  const test = () => {
    send.disabled = true;
    const mistyped = Object.values(parts).some(({ cash }) => !cash.input.validity.valid) && `Cash goes in steps of ${game.money(1)}, from nothing upwards.`;
    seat.test(offer(), (words) => ([objection.textContent, send.disabled] = [mistyped || words, Boolean(mistyped || words)]));
  };
  const draw = () => {
    parts = { give: side(game, seat.number, tradable, "give", begun.give), get: side(game, Number(partner.value), tradable, "get", begun.get) };
    fill(sides, parts.give.element, parts.get.element);
  };
  const keep = () => seat.keepDraft("offer", { ...offer().offer, answers: standing?.number });
  const submit = async () => (await seat.insist(offer(), signal), finish(box));
  partner.oninput = () => ((begun = {}), draw());
  const element = form(submit, field("Trade with", partner), sides, objection, h(".row.last", closer("Back"), send));
  element.oninput = () => (keep(), test());
  draw();
  const box = dialog(standing ? "A counter-offer" : "An offer", element);
  box.classList.add("wide");
  const signal = whileOpen(box);
  seat.addEventListener("change", test);
  box.addEventListener("close", () => (seat.removeEventListener("change", test), seat.keepDraft("offer", null)));
  test();
}
