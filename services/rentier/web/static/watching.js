// Follows a game on the server, and draws the audit and the downloads below its board.

import { eventOf, repeatedly } from "./api.js";
import { statementPanels, verdictPanel } from "./audit-panels.js";
import { button, fill, h } from "./dom.js";
import { Game } from "./game.js";

const RESULT_MS = 3000;

/** Tells `take` a game's line in its tournament, now and again until the result is final or `signal` aborts. */
const followResult = (api, id, signal, take) =>
  repeatedly(RESULT_MS, async () => {
    if (signal.aborted) return false;
    const line = await lineOf(api, id);
    if (line) take(line);
    return Boolean(line && !line.result.final);
  });

const lineOf = async (api, id) => (await api.call("ListTables", { tournament_id: eventOf(id), game_ids: [id] })).tables[0];

/** `ready` gets the game once all that has happened so far is there, with the result that counts if it is over. */
export function watch(api, id, ready) {
  const watching = new AbortController();
  let [game, isReady, isAsking] = [null, false, false];
  const show = () => isReady || watching.signal.aborted || ((isReady = true), ready(game));
  const line = api.socket(`/live/games/${encodeURIComponent(id)}`, () => ({ have: game?.frames.length }), ({ header, frames, now }) => {
    if (header) game ??= new Game(header);
    if (frames) game.add(frames);
    if (now) game.hear(now);
    if (game.last?.over && !isAsking) {
      isAsking = true;
      followResult(api, id, watching.signal, ({ result }) => (game.setResult(result), show())).finally(show);
    } else if (now && !isReady && !isAsking) {
      if (game.header.table.attempt > 1) lineOf(api, id).then(({ result }) => isAsking || game.setResult(result));
      show();
    }
  });
  return { ended: line.ended, close: () => (watching.abort(), line.close()) };
}

/** Both cost the server a reading of the whole log, so during play they wait to be asked for. */
export function belowBoard(api, game, ...buttons) {
  const { id } = game.header;
  const element = h(".below-board");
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
