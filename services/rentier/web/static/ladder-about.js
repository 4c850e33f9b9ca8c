// The tab with a ladder's rules, its limits and its log.

import { button, h, panel, refill } from "./dom.js";
import { rulesOf } from "./rules.js";
import { tell } from "./site.js";
import { figure } from "./words.js";

function limitsOf({ settings, house_bots: bots }, { clock }) {
  const { limits } = settings;
  return [
    ["Submissions", `${figure(settings.submissions_per_day)} in any 24 hours`],
    ["Players at a table", figure(settings.table_size)],
    ["House bots", bots.join(", ")],
    ["The final", `${figure(settings.final_rounds)} ${settings.final_rounds === 1 ? "match" : "matches"} for each bot`],
    ["Memory", `${figure(limits.memory_mb)} MB`],
    ["Processor time", `${figure(limits.cpu_s)} s for a game, and ${figure(limits.build_s)} s for a build`],
    ["Clock", `${figure(clock.decision_ms / 1000)} s for a decision, and a time bank of ${figure(clock.bank_ms / 1000)} s for the game`],
  ];
}

export function about(ladder) {
  const { api, id } = ladder;
  const [terms, command] = [h(".stack"), h("code.command")];
  const download = () => (tell("The file is being made."), api.download(`/api/events/${id}/log`, `${id}.rlog`));
  const log = panel(
    "The log",
    h("p", "The whole ladder so far, with no code, output or roster. An audit plays every game again, and works out every rating:"),
    h("p", command),
    h(".row", button("", "Download the log", download)),
  );
  const facts = () => h("dl.facts", limitsOf(ladder.summary, ladder.terms).map(([name, value]) => [h("dt", name), h("dd", value)]));
  const refresh = () => {
    refill(command, ladder.isOver, () => `rentier audit ${ladder.isOver ? "" : "--partial "}${id}.rlog`);
    refill(terms, ladder.summary.settings, () => [facts(), rulesOf(ladder.terms)]);
  };
  return { element: h(".two-columns", panel("Rules and limits", terms), log), refresh };
}
