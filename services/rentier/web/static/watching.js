// Following a game on the server, and what stands beneath its table.

import { statementPanels, verdictPanel } from "./books.js";
import { button, fill, h } from "./dom.js";
import { Game } from "./game.js";

/** `ready` gets the game once all that has happened so far is there. */
export function watch(api, id, ready) {
  let [game, isReady] = [null, false];
  return api.socket(`/live/games/${encodeURIComponent(id)}`, () => ({ have: game?.frames.length }), ({ cover, frames, now }) => {
    if (cover) game ??= new Game(cover);
    if (frames) game.add(frames);
    if (now) game.hear(now);
    if (!isReady && (now || game.last?.over)) (isReady = true), ready(game);
  });
}

/** Both cost the server a reading of the whole log, so during play they wait to be asked for. */
export function beneath(api, game, ...buttons) {
  const { id } = game.cover;
  const element = h(".beneath");
  const downloads = [
    button("", "Download the log", () => api.download(`/api/games/${id}/log`, `${id}.rlog`)),
    button("", "Download a replay", () => api.download(`/api/games/${id}/replay`, `${id}.html`)),
    buttons,
  ];
  const check = async () => {
    const asked = game.last;
    const { verdict, statement } = await api.json(`/api/games/${id}/books`);
    if (game.last.over && !asked.over) return;
    // The answer may have been shared with somebody who asked just before the end.
    if (asked.over && !verdict.finished && !verdict.reason) return void setTimeout(check, 500);
    fill(element, verdictPanel(verdict, !asked.over && again, downloads), statementPanels(game, statement));
  };
  const again = button("", "Audit it so far", check, { title: "With the bank's statement" });
  fill(element, h(".row", again, downloads));
  let isChecked = false;
  game.whenever(() => {
    if (game.last.over && !isChecked) (isChecked = true), check();
  });
  return element;
}
