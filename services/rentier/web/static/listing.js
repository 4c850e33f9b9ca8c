// A long list on the server, shown a page at a time, with a search.

import { button, fill, h } from "./dom.js";
import { figure } from "./words.js";

/** `load` gets a request's search and paging, and `draw` its answer. `tools` stand beside the search. */
export function listing({ label, size, load, draw, tools }) {
  const [body, pager] = [h("div"), h(".pager")];
  let [tokens, asked, typing] = [[""], 0, 0];
  const refresh = async () => {
    const number = ++asked;
    const page = await load({ search: search.value.trim(), page_size: size, page_token: tokens.at(-1) });
    if (number !== asked) return;
    const first = (tokens.length - 1) * size;
    const turn = (change) => () => (change(), refresh());
    fill(body, draw(page, search.value.trim()));
    fill(
      pager,
      h("span.muted", { role: "status" }, page.total > size ? `${figure(first + 1)} to ${figure(Math.min(first + size, page.total))} of ${figure(page.total)}` : ""),
      tokens.length > 1 && button("", "Previous", turn(() => tokens.pop()), { "data-repeats": true }),
      page.next_page_token && button("", "Next", turn(() => tokens.push(page.next_page_token)), { "data-repeats": true }),
    );
  };
  const restart = () => ((tokens = [""]), refresh());
  const oninput = () => (clearTimeout(typing), (typing = setTimeout(restart, 120)));
  const search = h("input.search", { type: "search", placeholder: label, "aria-label": label, maxlength: 100, oninput });
  return { element: h("div", h(".toolbar", search, tools), body, pager), refresh, restart };
}
