// Choosing a sign-up sheet or a roster and its columns, seeing what was understood, and entering its players.

import { randomId, Refusal } from "./api.js";
import { field, fill, h, named, select, table } from "./dom.js";
import { counted, figure } from "./words.js";

const SHOWN = 200;
const WARNINGS_SHOWN = 20;
const ROSTER_COLUMNS = [["name", "Names"], ["first", "First names"], ["last", "Last names"], ["email", "E-mail addresses"], ["id", "Ids"]];
const COLUMNS = [...ROSTER_COLUMNS, ["club", "Clubs"], ["rating", "Ratings"], ["bot", "Bots"]];
const AUTOMATIC = "automatic";

/** The server has put the rows into batches that fit in a request, with namesakes together. A typed name has none. */
const batchesOf = (entrants) => Map.groupBy(entrants, (entrant) => entrant.batch).values();

const signupsOf = (batch) => batch.map(({ signup, name }) => signup ?? { name });

/** The entrants under their names in that tournament, each with any `player_id` or `doubt`. */
async function matched(api, id, entrants) {
  const found = [];
  for (const batch of batchesOf(entrants)) {
    const { matches } = await api.call("MatchSignups", { tournament_id: id, signups: signupsOf(batch) });
    found.push(...batch.map((entrant, n) => ({ ...entrant, ...matches[n] })));
  }
  return found;
}

const warningsIn = (entrants) => entrants.filter((each) => each.doubt).slice(0, WARNINGS_SHOWN).map(({ row, doubt }) => `Row ${row}: ${doubt}`);

const previewOf = (notes, columns, lines, row) => [
  notes.length > 0 && h("ul.notes", notes.map((note) => h("li", note))),
  h(".tall", table("What the sheet says", columns, lines.slice(0, SHOWN).map(row))),
  lines.length > SHOWN && h("p.muted", `And ${figure(lines.length - SHOWN)} more.`),
];

function understood(entrants, notes) {
  const [bots, known] = [entrants.filter((each) => each.bot).length, entrants.filter((each) => each.player_id).length];
  const row = ({ row, name, bot, club, rating }) => [String(row), named(name), bot || "a person", named(club), rating === null ? "" : figure(rating)];
  return [
    h("p.understood", h("b", counted(entrants.length, "entrant")), `: ${figure(entrants.length - bots)} to play themselves, and ${counted(bots, "bot")}.`, known > 0 && ` ${figure(known)} had entered already.`),
    warningsIn(entrants).map((warning) => h("p.trouble", warning)),
    previewOf(notes, [["Row", "number"], ["Name"], ["Played by", "nowrap"], ["Club"], ["Rating", "number"]], entrants.toSorted((one, other) => one.row - other.row), row),
  ];
}

/** A heading that is empty, or there twice, is chosen by its position. */
function columnChoices(kinds, headings, onchange) {
  const plain = headings.map((heading) => heading.toLowerCase());
  const isUnique = (n) => plain[n] && plain.indexOf(plain[n]) === plain.lastIndexOf(plain[n]);
  const options = headings.map((heading, n) => (isUnique(n) ? [heading, heading] : [`#${n + 1}`, `${heading} (column ${n + 1})`]));
  const all = [[AUTOMATIC, "Find it for me"], ["is ", "There is none"], ...options.map(([value, label]) => [`is ${value}`, label])];
  const selects = kinds.map(() => select(null, all, AUTOMATIC));
  return {
    element: h("details", { onchange }, h("summary", "Choose the columns"), h(".fields", kinds.map(([, label], n) => field(label, selects[n])))),
    chosen: () => kinds.flatMap(([what], n) => (selects[n].value === AUTOMATIC ? [] : [`${what}=${selects[n].value.slice("is ".length)}`])),
  };
}

/** The server at `path` reads the file. `draw` shows its answer, and `answer` resolves to that. */
function picker(api, { label, hint, path, kinds, draw }) {
  const [choosing, preview] = [h("div"), h("div", { "aria-live": "polite" })];
  let [reading, columns, turn] = [Promise.resolve({}), null, 0];
  const read = async (file) => {
    const own = ++turn;
    fill(preview, file && h("p.muted", "Reading it…"));
    if (!file) return {};
    const offer = (headings = []) => {
      if (!columns && headings.length) fill(choosing, (columns = columnChoices(kinds, headings, () => (reading = read(file)))).element);
    };
    try {
      const query = new URLSearchParams([["name", file.name], ...(columns?.chosen() ?? []).map((each) => ["column", each])]);
      const sheet = await api.json(`${path}?${query}`, await file.arrayBuffer());
      const shown = await draw(sheet);
      if (own === turn) offer(sheet.headings), fill(preview, shown);
      return sheet;
    } catch (error) {
      if (own !== turn) return null;
      offer(error.headings);
      if (columns) columns.element.open = true;
      fill(preview, h("p.trouble", error.message));
      return null;
    }
  };
  const choose = (file) => ((columns = null), fill(choosing), (reading = read(file)));
  // Emptied first, so that a file that has been mended can be chosen again.
  const onclick = () => ((input.value = ""), choose());
  const input = h("input", { type: "file", accept: ".csv,.tsv,.txt,.xlsx", onclick, onchange: () => choose(input.files[0]) });
  const answer = async () => {
    const found = await reading;
    if (!found) throw new Refusal({ error: "Choose the sheet's columns, or mend it and choose it again. Nobody has been entered from it." });
    return found;
  };
  return { element: [field(label, input, hint), preview, choosing], answer };
}

/** With the id of a tournament, it shows who has entered that, and the names that namesakes have there. */
export function sheetPicker(api, id = "") {
  const hint = "CSV, TSV or xlsx, with a column of names, and if you like “bot”, “club” and “rating”. E-mail addresses are not kept.";
  const draw = async ({ entrants, notes }) => understood(id ? await matched(api, id, entrants) : entrants, notes);
  const { element, answer } = picker(api, { label: "The sign-up sheet", hint, path: "/api/sheet", kinds: COLUMNS, draw });
  return { element, entrants: async () => (await answer()).entrants ?? [] };
}

export function rosterPicker(api) {
  const hint = "CSV, TSV or xlsx, with a column of names. Its ids and e-mail addresses are kept for the results, and only directors can read them.";
  const draw = ({ rows, notes }) => [
    h("p.understood", h("b", counted(rows.length, "entrant"))),
    previewOf(notes, [["Name"], ["Id"], ["E-mail address"]], rows, (row) => [row.name, row.roster_id, row.email].map(named)),
  ];
  const { element, answer } = picker(api, { label: "The roster", hint, path: "/api/roster", kinds: ROSTER_COLUMNS, draw });
  return { element, rows: async () => (await answer()).rows ?? [] };
}

/** Refuses what entering them would refuse, before the tournament is made. */
export async function checkAll(api, tournament, entrants) {
  for (const batch of batchesOf(entrants)) await api.call("CheckTournament", { tournament, signups: signupsOf(batch) });
}

/** Resolves to how many were new. A sheet's rows that have entered already are passed over, so it can be repeated. */
export async function enterAll(api, id, entrants) {
  const found = await matched(api, id, entrants);
  const [warnings, typed] = [warningsIn(found), found.find((each) => !each.signup && each.player_id)];
  if (warnings.length) throw new Refusal({ error: ["Nobody has been entered.", ...warnings].join("\n") });
  if (typed) throw new Refusal({ error: `${typed.name} has entered already. To enter a namesake, add a number to the name, such as (2).` });
  let entered = 0;
  for (const batch of batchesOf(entrants)) {
    entered += (await api.call("Direct", { tournament_id: id, act: { enter: { signups: signupsOf(batch) }, request_id: randomId() } })).entered;
  }
  return entered;
}
