// /direct: making a tournament.

import { Api, randomId } from "./api.js";
import { directorsCredential } from "./director-sign-in.js";
import { box, field, fill, h, numberInput, panel, select } from "./dom.js";
import { eventList } from "./event-list.js";
import { setupFields } from "./setup.js";
import { checkAll, enterAll, sheetPicker } from "./sheet.js";
import { setTitle, form, main, run } from "./site.js";

const FORMATS = [["swiss", "Swiss"], ["knockout", "Knockout"], ["league", "League"], ["championship", "Swiss, then a final"], ["duplicate", "Duplicate, for bots"]];
const CLOCKS = [["live", "Live: 30 s a move"], ["days", "Slow: a day a move"], ["bots", "Programs: 2 s a move"]];

const requestOf = (values, played) => ({
  format: values.format,
  rounds: Number(values.rounds),
  registration_closed: !values.open,
  setup: { ...played, name: values.name, max_rounds: Number(values.max_rounds), clock: { preset: values.clock }, private: Boolean(values.hidden) },
  regulations: { table_size: Number(values.seats), manual: Boolean(values.manual), check_in: Boolean(values.check_in) },
});

run(async () => {
  const credential = directorsCredential("");
  if (!credential) return;
  const api = new Api(credential);
  const [sheet, played] = [sheetPicker(api), setupFields(api, await api.json("/api/editions"))];
  const ids = new Map(); // a second try with the same terms goes on with the same tournament
  const create = async (values) => {
    const [entrants, request] = [await sheet.entrants(), requestOf(values, await played.setup())];
    const terms = JSON.stringify(request);
    if (!ids.has(terms)) ids.set(terms, randomId());
    await checkAll(api, request, entrants);
    const { tournament_id: id } = await api.call("CreateTournament", { request_id: ids.get(terms), ...request });
    await enterAll(api, id, entrants);
    location.assign(`/direct/${id}`);
  };
  const { events } = await api.call("ListEvents", { newest_first: true, lone: false, page_size: 12 });
  const terms = form(
    create,
    field("Title", h("input", { name: "name", required: true, maxlength: 100, placeholder: "Spring Open" })),
    sheet.element,
    played.element,
    h(
      ".fields",
      field("Format", select("format", FORMATS)),
      field("Rounds", numberInput("rounds", { max: 100, placeholder: "As needed" })),
      field("Players at a table", played.seats),
      field("Clock", select("clock", CLOCKS)),
      field("A game ends after round", numberInput("max_rounds", { max: 1000, value: 40, required: true })),
    ),
    played.options,
    box("manual", "Each round, and the close, waits for me", true),
    box("check_in", "People are seated only once they have checked in"),
    box("open", "Whoever has the code may enter"),
    box("hidden", "Hide it from the public"),
    h(".row.start", h("button.primary", "Create the tournament")),
  );
  setTitle("Direct", ["Direct a ladder", "/ladders"]);
  const own = eventList(events.map((event) => ({ ...event, href: `/direct/${event.tournament_id}` })), "There are none yet.");
  fill(main, h(".page", h("h1", "Direct a tournament"), h(".two-columns", panel("A new one", terms), panel("On this server", own))));
});
