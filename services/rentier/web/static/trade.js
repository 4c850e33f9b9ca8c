// Putting an offer together. The server says, as it changes, whether the rules allow it.

import { field, fill, h, named, select } from "./dom.js";
import { deedName } from "./marks.js";
import { SumField } from "./money.js";
import { closer, dialog } from "./site.js";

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

/** A standing offer to the player is where a counter-offer starts from. */
export function openTrade(game, seat, { partners, tradable }) {
  const standing = game.last.offer;
  const partner = select("to", partners.map((each) => [each, game.names[each]]));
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
    parts = { give: side(game, seat.number, tradable, "give", standing?.get), get: side(game, Number(partner.value), tradable, "get", standing?.give) };
    fill(sides, parts.give.element, parts.get.element);
  };
  const onsubmit = async (event) => {
    event.preventDefault();
    if (await seat.send(offer())) box.close();
    else objection.textContent = seat.refusal;
  };
  partner.oninput = draw;
  const element = h("form", { oninput: test, onsubmit }, field("Trade with", partner), sides, objection, h(".row.last", closer("Back"), send));
  draw();
  const box = dialog(standing ? "A counter-offer" : "An offer", element);
  box.classList.add("wide");
  seat.addEventListener("change", test);
  box.addEventListener("close", () => seat.removeEventListener("change", test));
  test();
}
