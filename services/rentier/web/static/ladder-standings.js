// A ladder's standings, each rating with its interval.

import { button, h, named, refill, table } from "./dom.js";
import { figure } from "./words.js";

export const whole = (rating) => String(Math.round(rating)).replace("-", "−");

/** It opens the tab of that entrant's versions and matches. */
export const entrantLink = ({ player_id: player, name }, place = "") =>
  h("a.entrant", { href: `#${new URLSearchParams({ tab: "entrant", player })}`, "data-key": `${place} ${player}` }, named(name));

/** All are drawn to one scale, so that an overlap can be seen. */
function intervalBars(lines) {
  const rated = lines.filter((line) => line.rating !== null);
  const [least, most] = [Math.min(...rated.map((line) => line.low)), Math.max(...rated.map((line) => line.high))];
  const share = (rating) => `${((100 * (rating - least)) / (most - least || 1)).toFixed(1)}%`;
  return ({ low, rating, high }) => h("span.interval-bar", { style: { "--low": share(low), "--rating": share(rating), "--high": share(high) } });
}

function standingsTable(lines, { hasMedals, own }) {
  const bar = intervalBars(lines);
  const columns = [["#", "number rank"], ["Bot", "wide"], ["Rating", "number strong"], ["95% interval", "number"], ["Submission", "number roomy"], ["Games", "number roomy"], ["Wins", "number roomy"]];
  const row = (line) => [
    line.rating === null ? "" : h("span", { class: hasMedals && line.rank <= 3 && `medal medal-${line.rank}` }, figure(line.rank)),
    [entrantLink(line), line.house && h("span.tag", "house bot"), line.player_id === own && h("span.tag.you", "you")],
    line.rating === null ? "–" : whole(line.rating),
    line.rating === null ? h("span.interval", "not rated") : h("span.interval", bar(line), h("span", `${whole(line.low)} to ${whole(line.high)}`)),
    line.house ? "" : String(line.submission),
    figure(line.games),
    figure(line.wins),
  ];
  return h(".panel.flush.ladder-standings", table("Standings", columns, lines.map(row)));
}

export function standings(ladder) {
  const element = h("div");
  let [beforeFinal, asked] = [false, 0];
  const refresh = async () => {
    const number = ++asked;
    const { standings: lines, of_final: isFinal } = await ladder.call("GetLadderStandings", { before_final: beforeFinal });
    if (number !== asked) return;
    const choice = (label, value) => button("", label, () => ((beforeFinal = value), refresh()), { "aria-pressed": String(beforeFinal === value) });
    const hasMedals = isFinal && ladder.summary.phase === "finished";
    refill(element, [lines, isFinal, beforeFinal, hasMedals], () => [
      (isFinal || beforeFinal) && h(".toolbar.switch", choice("The final", false), choice("At the deadline", true)),
      lines.length ? standingsTable(lines, { hasMedals, own: ladder.entrant?.credential.player_id }) : h("p.empty", "Nobody had a bot that passed its trial."),
      h(
        "p.muted.small",
        "A lead of 400 means odds of 10 to 1 on finishing ahead. Where two intervals overlap much, the order is still uncertain. ",
        isFinal ? "These ratings come from the final's games alone." : "The house bots' ratings average 1000.",
      ),
    ]);
  };
  return { element, refresh };
}
