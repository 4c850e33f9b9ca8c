// The entrants whose moves were played by default, so that a broken bot does not pass for a weak one.

import { button, fill, h, named, panel } from "./dom.js";

// The server adds them up afresh for each request.
const FRESH_MS = 15_000;

export function lapses(tournament) {
  const element = h(".lapses");
  let [token, asked, timer] = ["", -Infinity, 0];
  const load = async () => {
    [asked, timer] = [performance.now(), clearTimeout(timer)];
    const page = await tournament.api.json(`/api/events/${tournament.id}/lapses?${new URLSearchParams({ page_token: token })}`);
    const item = ({ text, game, seq }) => h("li", named(text), " ", game !== "" && h("a", { href: `/games/${game}#at=${seq}`, "data-key": text }, "See that moment"));
    const turn = (label, to) => button("", label, () => ((token = to), load()));
    const pager = token + page.next_page_token !== "" && h(".pager", token !== "" && turn("The first", ""), page.next_page_token !== "" && turn("More", page.next_page_token));
    fill(element, page.lapses.length > 0 && panel("Moves played by default", h("ul.plain-list", page.lapses.map(item)), pager));
  };
  const refresh = () => {
    if (tournament.summary.finished) load();
    else if (tournament.summary.round > 0) timer ||= setTimeout(load, Math.max(0, asked + FRESH_MS - performance.now()));
  };
  return { element, refresh };
}
