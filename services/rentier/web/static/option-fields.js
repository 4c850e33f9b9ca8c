// The fields for the house rules and the other options. They show what the preset has, and keep what was changed.

import { field, fill, h, select } from "./dom.js";
import { SumField } from "./money.js";

const HOUSE_RULES = {
  parking_pot: "Free Parking wins the taxes and fines",
  double_go: "Landing on Go pays twice",
  no_rent_in_jail: "An owner in jail collects no rent",
  lap_before_buying: "Nobody buys before going round once",
  no_auctions: "A declined deed is not auctioned",
  snake_eyes: "Double ones pay",
};
const OTHERS = {
  speed_die: "The speed die",
  equal_turns: "When time is up, finish the round",
  off_turn: "Make deals between turns",
  build_before_roll: "Build only before your first throw",
  double_rent_with_mortgage: "A group's rent doubles even with a mortgage",
  mortgage_needs_bare_group: "Mortgage only in a group with no buildings",
  auction: "Auctions",
  rent: "Rent",
  ending: "The game ends when",
  minutes: "Time limit, in minutes",
  bankruptcies_to_end: "End at this many bankruptcies",
  dealt_deeds: "Deeds dealt to each",
  houses_per_hotel: "Houses for a hotel",
  builds_per_turn: "Most buildings in a turn",
  start_cash: "Cash at the start",
  salary: "Salary",
  jail_fine: "Fine for leaving jail",
};
const WORDS = {
  auction: [["open", "Open"], ["sealed", "Sealed"]],
  rent: [["automatic", "Automatic"], ["claimed", "Must be claimed"]],
  ending: [["side", "One side is out"], ["last", "One player is left"]],
};
const SUMS = ["snake_eyes", "start_cash", "salary", "jail_fine"];
const MAY_BE_NONE = ["minutes", "bankruptcies_to_end", "builds_per_turn"];
// The options that would change nothing under a mechanic.
const IDLE = {
  no_deals: ["no_auctions", "off_turn", "build_before_roll", "double_rent_with_mortgage", "mortgage_needs_bare_group", "auction", "houses_per_hotel", "builds_per_turn"],
  towers: ["off_turn"],
  sides: ["auction"],
};

/** Whether the option may be changed in this edition, and matters there. */
export const appliesTo = (edition, key) => edition.open.includes(key) && !edition.mechanics.some((name) => IDLE[name]?.includes(key));

/** `limits` has the least and the most of each number. */
export function optionFields(limits) {
  const [houseRules, others] = [h(".options"), h(".options")];
  const changes = new Map();
  let [edition, usual] = [null, {}];

  const control = (key, label) => {
    const value = changes.has(key) ? changes.get(key) : usual[key];
    const noting = (input, read) => (input.addEventListener("input", () => changes.set(key, read(input))), input);
    if (typeof value === "boolean") return h("label.check", noting(h("input", { type: "checkbox", checked: value }), (box) => box.checked), label);
    if (key in WORDS) return field(label, noting(select(null, WORDS[key], value), (list) => list.value));
    if (SUMS.includes(key)) {
      const sum = new SumField(edition, { required: true });
      sum.limit(...limits[key]);
      sum.units = value;
      noting(sum.input, () => sum.units);
      return field(label, sum.element);
    }
    const [[min, max], mayBeNone] = [limits[key], MAY_BE_NONE.includes(key)];
    const input = h("input", { type: "number", inputmode: "numeric", min, max, value, required: !mayBeNone, placeholder: mayBeNone && "None" });
    return field(label, noting(input, () => (input.value === "" ? null : input.valueAsNumber)));
  };
  const applies = (key) => appliesTo(edition, key);
  const controls = (labels) => Object.entries(labels).filter(([key]) => applies(key)).map(([key, label]) => control(key, label));

  const fold = (title, body) => {
    const details = h("details.fold", h("summary", title), body);
    // A browser cannot point at a wrong field that is folded away.
    details.addEventListener("invalid", () => (details.open = true), true);
    return details;
  };
  return {
    element: [fold("House rules", houseRules), fold("Other options", others)],
    /** Sums that were typed for another edition are dropped, since its money is on another scale. */
    show(chosen, preset) {
      if (chosen !== edition) for (const key of SUMS) changes.delete(key);
      [edition, usual] = [chosen, { ...chosen.options, ...chosen.presets[preset] }];
      fill(houseRules, controls(HOUSE_RULES));
      houseRules.parentElement.hidden = !houseRules.children.length;
      fill(others, controls(OTHERS));
    },
    settings: () => [...changes].filter(([key, value]) => applies(key) && value !== usual[key]).map(([key, value]) => `${key}=${value ?? "none"}`),
  };
}
