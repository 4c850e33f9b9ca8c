// The tab that lists the acts done in a tournament, and offers its files.

import { button, fill, h, named, panel } from "./dom.js";
import { tell } from "./site.js";
import { moment } from "./words.js";

export function recordOf(tournament) {
  const { api, id } = tournament;
  const acts = h("div");
  const file = (label, path, name) => button("", label, () => (tell("The file is being made."), api.download(`/api/events/${id}/${path}`, name)));
  const key = h("code");
  const files = panel(
    "Files",
    h("p", "The standings and every table:"),
    h(".row", file("Results as xlsx", "results.xlsx", `${id}.xlsx`), file("Results as CSV", "results.csv", `${id}.csv`), file("Results as JSON", "results.json", `${id}.json`)),
    h("p", "The whole tournament, for ", h("code", "rentier audit"), ", which plays every game and pairs every round again:"),
    h(".row", file("The log", "log", `${id}.rlog`)),
    h("p.muted", "Its host key is ", key),
  );
  const refresh = async () => {
    key.textContent = tournament.summary.host_key;
    const { acts: lines } = await api.whole("ListActs", { tournament_id: id }, "acts");
    const item = ({ time_ms: time, act, text }) =>
      h("li", h("small", moment(time)), h("span", h("b", named(act.own ? "A player" : act.by)), " ", named(text)), act.why && h("q", named(act.why)));
    fill(acts, lines.length ? h("ol.acts", lines.toReversed().slice(0, 500).map(item)) : h("p.muted", "Nobody has intervened."));
  };
  return { element: h(".two-columns", panel("Who did what", acts), files), refresh };
}
