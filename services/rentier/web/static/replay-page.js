// The page of an exported file, which holds its game.

import { statementPanels, verdictPanel } from "./audit-panels.js";
import { button, fill, h, save } from "./dom.js";
import { Game } from "./game.js";
import { wantedMoment } from "./playback.js";
import { resultBanner } from "./result.js";
import { gameHead, tableOf } from "./table.js";

const { header, frames, verdict, statement, log, result } = JSON.parse(document.getElementById("game").textContent);
const game = new Game(header);
game.add(frames);
game.result = result;
if (game.last.over && (header.table?.first_seat_starts || game.last.halted) && !result?.final) {
  game.caveat = result
    ? "This file was made before the tournament ended, so a director may have changed the result since."
    : "This file holds the game as it was played. It does not say whether a director gave it another result.";
}
game.show(wantedMoment() ?? 0);

const download = () => save(`${header.id}.rlog`, Uint8Array.from(atob(log), (letter) => letter.charCodeAt(0)));
document.title = game.names.join(", ");
fill(
  document.getElementById("main"),
  gameHead(game),
  resultBanner(game, false),
  tableOf(game),
  h(".below-board", verdictPanel(verdict, button("", "Download the log", download)), statementPanels(game, statement)),
);
