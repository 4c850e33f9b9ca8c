// The story up to the moment that is shown, turn by turn, the latest first.

import { button, fill, h, named } from "./dom.js";
import { who } from "./icons.js";
import { overruling } from "./result.js";
import { sentence } from "./words.js";

const TURNS = 14;

/** Each has its seat, its round, and its lines with their records. */
function latestTurns(game, most) {
  const turns = [];
  let lines = [];
  for (let seq = game.at; seq >= 0 && turns.length < most; seq--) {
    const frame = game.frames[seq];
    for (const [kind, text, why, ruling] of frame.lines.toReversed()) {
      if (kind !== "turn") lines.unshift({ seq, kind, text, why, ruling });
      else lines = (turns.push({ seat: frame.turn, round: frame.round, lines }), []);
    }
  }
  return turns.length < most && lines.length ? [...turns, { seat: -1, lines }] : turns;
}

export function story(game) {
  const list = h("ol.turns", { tabindex: 0, "aria-label": "The story, latest turn first" });
  const aloud = h("p.unseen", { "aria-live": "polite" });
  let [most, drawn] = [TURNS, ""];
  const verdict = () => (game.frame.over && overruling(game)?.note) || null;
  const line = ({ seq, kind, text, why, ruling }) =>
    h(
      `li.of-${kind}`,
      { class: seq === game.at && "current", title: `Record ${seq}`, onclick: () => game.step(seq - game.at) },
      sentence(text, game.names),
      seq === game.at && why && h("small", `${sentence(why, game.names)} (${ruling})`),
    );
  const draw = () => {
    const turns = latestTurns(game, most);
    const earlier = () => ((most += 3 * TURNS), draw());
    fill(
      list,
      verdict() && h("li", h("h3", "After the game"), h("ol", h("li.of-end", named(verdict())))),
      turns.map(({ seat, round, lines }) =>
        h("li", h("h3", seat < 0 ? "The start" : [who(game, seat), h("span", `round ${round}`)]), lines.length > 0 && h("ol", lines.map(line))),
      ),
      turns.length >= most && h("li", button(".quiet", "Earlier turns", earlier, { "data-repeats": true })),
    );
  };
  game.whenever(() => {
    if (drawn === (drawn = `${game.at} ${verdict()}`)) return;
    draw();
    aloud.textContent = game.frame.lines.map(([, text]) => sentence(text, game.names)).join(" ");
  });
  return h("section.panel.story", h("h2", "The story"), list, aloud);
}
