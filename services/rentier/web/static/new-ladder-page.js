// /ladders: making a ladder.

import { Api, randomId, Refusal } from "./api.js";
import { directorsCredential } from "./director-sign-in.js";
import { box, field, fill, h, numberInput, panel } from "./dom.js";
import { eventList } from "./event-list.js";
import { deadlineField, deadlineOf } from "./ladder-acts.js";
import { setupFields } from "./setup.js";
import { rosterPicker } from "./sheet.js";
import { setTitle, form, main, run } from "./site.js";

const SETTINGS = { submissions_per_day: "Submissions in 24 hours", final_rounds: "Matches for each bot in the final", cores: "Matches in play at once" };
const LIMITS = { memory_mb: "Memory, in MB", cpu_s: "Processor seconds for a game", build_s: "Processor seconds for a build" };
const CLOCK = { decision_ms: "Milliseconds for a decision", bank_ms: "Milliseconds in the time bank" };

const numberFields = (labels, usual, min = 1) => Object.entries(labels).map(([name, label]) => field(label, numberInput(name, { value: usual[name], min, max: 2 ** 31, required: true })));
const numbersIn = (labels, values) => Object.fromEntries(Object.keys(labels).map((name) => [name, Number(values[name])]));

function requestOf(values, played, roster, houseBots) {
  const bots = houseBots.filter((bot) => values[`bot ${bot}`]);
  if (!bots.length) throw new Refusal({ error: "Choose at least one house bot." });
  return {
    roster,
    setup: { ...played, name: values.name, max_rounds: Number(values.max_rounds), clock: numbersIn(CLOCK, values), private: Boolean(values.hidden), bots },
    settings: { ...numbersIn(SETTINGS, values), limits: numbersIn(LIMITS, values), table_size: Number(values.seats), deadline_ms: deadlineOf(values), open_to_code: !roster.length || Boolean(values.open) },
  };
}

run(async () => {
  const credential = directorsCredential("", "Direct a ladder");
  if (!credential) return;
  const api = new Api(credential);
  const [catalogue, usual, { ladders }] = await Promise.all([api.json("/api/editions"), api.json("/api/ladder-defaults"), api.call("ListLadders")]);
  const [sheet, played] = [rosterPicker(api), setupFields(api, catalogue)];
  const ids = new Map(); // a second try with the same terms names the same ladder
  const create = async (values) => {
    const request = requestOf(values, await played.setup(), await sheet.rows(), usual.house_bots);
    const terms = JSON.stringify(request);
    if (!ids.has(terms)) ids.set(terms, randomId());
    location.assign(`/ladders/${(await api.call("CreateLadder", { request_id: ids.get(terms), ...request })).ladder_id}`);
  };
  const terms = form(
    create,
    field("Title", h("input", { name: "name", required: true, maxlength: 100, placeholder: "Autumn term" })),
    sheet.element,
    h("p.about", "Without a roster, whoever has the ladder's code may enter."),
    deadlineField(),
    played.element,
    h(".fields", field("Players at a table", played.seats), field("A game ends after round", numberInput("max_rounds", { max: 1000, placeholder: "As usual" })), numberFields(SETTINGS, usual.settings)),
    played.options,
    h("fieldset", h("legend", "What each program may use"), h(".fields", numberFields(LIMITS, usual.settings.limits), numberFields(CLOCK, usual.clock, 0))),
    h("fieldset", h("legend", "House bots"), h(".row.boxes", usual.house_bots.map((bot) => box(`bot ${bot}`, bot, true)))),
    box("open", "Beside the roster, whoever has the code may enter"),
    box("hidden", "Hide it from the public"),
    h(".row.start", h("button.primary", "Create the ladder")),
  );
  setTitle("Ladders", ["Direct a tournament", "/direct"]);
  const lead = h("p.lead", "Entrants submit bots, which this server plays against each other until the deadline. A final then decides.");
  fill(main, h(".page", h("h1", "Direct a ladder"), lead, h(".two-columns", panel("A new one", terms), panel("On this server", eventList(ladders, "There are none yet.")))));
});
