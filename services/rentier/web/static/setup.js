// The part of a form that says what is played: the edition, the preset, the options, and how many sit at a table.

import { Refusal } from "./api.js";
import { field, fill, h, select } from "./dom.js";
import { appliesTo, optionFields } from "./option-fields.js";
import { sentence, titled } from "./words.js";

const PRESETS = {
  american: "Classic, with the American rules for mortgages",
  short: "Two deeds dealt to each, earlier hotels, and over at the second bankruptcy",
  timed: "Two deeds dealt to each, and 90 minutes",
  strict: "Rent must be claimed, and building is limited",
  championship: "The speed die, 90 minutes, and equal turns",
};
// What these presets are about depends on whether the edition has auctions, and deals.
const BY_OPTION = {
  arena: { auction: "sealed auctions", off_turn: "deals only in your own turn" },
  classic: { auction: "open auctions", off_turn: "deals between turns" },
};
const OWN = "";
const USUAL_SEATS = 4;

function presetInWords(edition, name) {
  if (!(name in BY_OPTION)) return (name !== "american" || appliesTo(edition, "mortgage_needs_bare_group")) && `${PRESETS[name]}.`;
  const parts = Object.entries(BY_OPTION[name]).flatMap(([key, words]) => (appliesTo(edition, key) ? [words] : []));
  return parts.length > 0 && sentence(parts.join(", and "));
}

/** `catalogue` is the answer of /api/editions. `seats` is a list named "seats", for the form to place. */
export function setupFields(api, { editions, limits }) {
  const names = select(null, [...editions.map(({ name }) => [name, titled(name)]), [OWN, "Your own…"]]);
  const presets = select(null, Object.keys(editions[0].presets).map((name) => [name, titled(name)]), "arena");
  const [seats, options] = [select("seats", []), optionFields(limits)];
  const [about, trouble] = [h("p.about", { "aria-live": "polite" }), h("p.trouble", { "aria-live": "polite" })];
  let own = null; // the summary of the file, with its text
  let reading = Promise.resolve();

  const draw = () => {
    const edition = names.value === OWN ? own : editions.find(({ name }) => name === names.value);
    picker.hidden = names.value !== OWN;
    if (picker.hidden) trouble.textContent = "";
    if (edition) {
      const kept = presets.value in edition.presets ? presets.value : "arena";
      fill(presets, Object.keys(edition.presets).map((name) => h("option", { value: name, selected: name === kept }, titled(name))));
    }
    fill(about, edition && [`${edition.about || `Your edition “${edition.name}”`}. `, presetInWords(edition, presets.value)]);
    if (!edition) return;
    const { min_players: least, max_players: most } = edition;
    const counts = Array.from({ length: most - least + 1 }, (_, n) => least + n);
    const kept = Math.max(least, Math.min(most, Number(seats.value) || USUAL_SEATS));
    fill(seats, counts.map((count) => h("option", { selected: count === kept }, String(count))));
    options.show(edition, presets.value);
  };
  const read = async (chosen) => {
    [own, trouble.textContent] = [null, ""];
    try {
      if (chosen) own = await api.json("/api/edition", await chosen.arrayBuffer());
    } catch (error) {
      trouble.textContent = error.message;
    }
    draw();
  };
  const readNext = (chosen) => (reading = reading.then(() => read(chosen)));
  // Emptied first, so that a file that has been mended can be chosen again.
  const file = h("input", { type: "file", accept: ".toml", onclick: () => ((file.value = ""), readNext()), onchange: () => readNext(file.files[0]) });
  const picker = field("The edition file", file, "TOML, as “rentier edition new” writes it. The game's log holds the whole edition.");
  names.onchange = presets.onchange = draw;
  draw();

  /** Resolves to these fields of a Setup. */
  const setup = async () => {
    await reading;
    if (names.value === OWN && !own) throw new Refusal({ error: "Choose an edition file that has no mistakes." });
    return { rules: presets.value, options: options.settings(), ...(names.value === OWN ? { edition_toml: own.text } : { edition: names.value }) };
  };
  return { element: [h(".fields.pairs", field("Edition", names), field("Rules", presets)), about, picker, trouble], options: options.element, seats, setup };
}
