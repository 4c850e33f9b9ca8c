// A director's list of a ladder's entrants: who has not submitted, who is failing and why.

import { button, h, named, refill, table } from "./dom.js";
import { entrantLink, whole } from "./ladder-standings.js";
import { counted, figure, ordinal, titled } from "./words.js";

const SHOWN = 200;
const PILLS = { "not submitted": "warm", failed: "bad", failing: "bad", playing: "live" };
const FILTERS = {
  All: () => true,
  "Not submitted": ({ status }) => status === "not submitted",
  "With problems": ({ problem }) => problem !== "",
};

function rowOf(line) {
  const stage = line.final_rank ? "final" : "ladder";
  return [
    [entrantLink({ player_id: line.player, name: line.name }), line.id !== "" && h("small.club", named(line.id)), line.problem !== "" && h("p.small.problem", named(line.problem))],
    h("span.pill", { class: PILLS[line.status] }, titled(line.status)),
    figure(line.submissions),
    line[`${stage}_rank`] && ordinal(line[`${stage}_rank`]),
    line[`${stage}_rank`] && whole(line[`${stage}_rating`]),
  ];
}

export function roster(ladder) {
  const { director: api, id } = ladder;
  const [filters, body] = [h(".row.switch"), h("div", { tabindex: -1 })];
  const search = h("input.search", { type: "search", placeholder: "Search by name or id", "aria-label": "Search by name or id", oninput: () => draw() });
  let [lines, filter, asked] = [[], "All", 0];
  const draw = () => {
    const choice = ([name, passes]) => button(".small", `${name} (${figure(lines.filter(passes).length)})`, () => ((filter = name), draw()), { "aria-pressed": String(name === filter), "data-key": name });
    refill(filters, [filter, lines.map(({ status, problem }) => [status, problem !== ""])], () => Object.entries(FILTERS).map(choice));
    const found = lines.filter((line) => FILTERS[filter](line) && `${line.name} ${line.id}`.toLowerCase().includes(search.value.trim().toLowerCase()));
    const columns = [["Entrant", "wide"], ["Status", "nowrap"], ["Submissions", "number roomy"], ["Place", "number roomy"], ["Rating", "number roomy"]];
    refill(body, [found, lines.length], () => [
      found.length ? h(".panel.flush.roster", table("Entrants", columns, found.slice(0, SHOWN).map(rowOf))) : h("p.empty", lines.length ? "There is nobody of that kind." : "Nobody has entered yet."),
      found.some((line) => line.ladder_rank) && h("p.muted.small.roomy", "These places leave out the house bots."),
      found.length > SHOWN && h("p.muted", `${counted(found.length - SHOWN, "more entrant")} can be found by the search, and in the results.`),
    ]);
  };
  const refresh = async () => {
    const number = ++asked;
    const { entrants } = await api.json(`/api/ladders/${id}/results.json`);
    if (number === asked) (lines = entrants), draw();
  };
  const file = (label, ending) => button("", `Results as ${label}`, () => api.download(`/api/ladders/${id}/results.${ending}`, `${id}.${ending}`));
  return { element: h(".stack", h(".row.spread", search, h(".row", file("xlsx", "xlsx"), file("CSV", "csv"))), filters, body), refresh };
}
