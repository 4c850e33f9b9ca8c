// Choosing a sign-up sheet, seeing what was understood, and entering its players.

import { randomId, Refusal } from "./api.js";
import { field, fill, h, named, table } from "./dom.js";
import { counted, figure } from "./words.js";

const SHOWN = 200;
// As many of the longest names and clubs as fit in one request.
const BATCH = 100;

function understood({ entrants, notes }) {
  const bots = entrants.filter((each) => each.bot).length;
  const row = ({ row, name, bot, club, rating }) => [String(row), named(name), bot || "a person", named(club), rating === null ? "" : figure(rating)];
  return [
    h("p.understood", h("b", counted(entrants.length, "entrant")), `: ${figure(entrants.length - bots)} to play themselves, and ${counted(bots, "bot")}.`),
    notes.length > 0 && h("ul.notes", notes.map((note) => h("li", note))),
    h(".tall", table("What the sheet says", [["Row", "number"], ["Name"], ["Played by", "nowrap"], ["Club"], ["Rating", "number"]], entrants.slice(0, SHOWN).map(row))),
    entrants.length > SHOWN && h("p.muted", `And ${figure(entrants.length - SHOWN)} more.`),
  ];
}

export function sheetPicker(api) {
  const preview = h("div", { "aria-live": "polite" });
  let reading = Promise.resolve([]);
  const read = async (file) => {
    fill(preview, file && h("p.muted", "Reading it…"));
    if (!file) return [];
    try {
      const sheet = await api.json(`/api/sheet?name=${encodeURIComponent(file.name)}`, await file.arrayBuffer());
      fill(preview, understood(sheet));
      return sheet.entrants;
    } catch (error) {
      fill(preview, h("p.trouble", error.message));
      return null;
    }
  };
  // Emptied first, so that a file that has been mended can be chosen again.
  const onclick = () => ((input.value = ""), (reading = read()));
  const input = h("input", { type: "file", accept: ".csv,.tsv,.txt,.xlsx", onclick, onchange: () => (reading = read(input.files[0])) });
  const hint = "CSV, TSV or xlsx, with a column “name”, and if you like “bot”, “club” and “rating”. E-mail addresses are not kept.";
  const entrants = async () => {
    const found = await reading;
    if (!found) throw new Refusal({ error: "Mend the sheet and choose it again. Nobody has been entered from it." });
    return found;
  };
  return { element: [field("The sign-up sheet", input, hint), preview], entrants };
}

/** Resolves to how many were new. Whoever has entered already is passed over, so it can be repeated. */
export async function enterAll(api, id, entrants) {
  let entered = 0;
  for (let first = 0; first < entrants.length; first += BATCH) {
    const signups = entrants.slice(first, first + BATCH).map(({ name, bot, club, rating }) => ({ name, bot, club, rating }));
    entered += (await api.call("Direct", { tournament_id: id, act: { enter: { signups }, request_id: randomId() } })).entered;
  }
  return entered;
}
