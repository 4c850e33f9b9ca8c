// The page of an exported file, which holds its game.

import { statementPanels, verdictPanel } from "./books.js";
import { button, fill, h, named, save } from "./dom.js";
import { Game } from "./game.js";
import { aboutOf, tableOf } from "./table.js";
import { wantedMoment } from "./transport.js";

const { cover, frames, verdict, statement, log } = JSON.parse(document.getElementById("game").textContent);
const game = new Game(cover);
game.add(frames);
game.show(wantedMoment() ?? 0);

const download = () => save(`${cover.id}.rlog`, Uint8Array.from(atob(log), (letter) => letter.charCodeAt(0)));
document.title = game.names.join(", ");
fill(
  document.getElementById("main"),
  h("header.game-head", h("h1", game.names.map((name, seat) => [seat > 0 && ", ", named(name)])), h("p.muted", aboutOf(cover))),
  tableOf(game),
  h(".beneath", verdictPanel(verdict, button("", "Download the log", download)), statementPanels(game, statement)),
);
