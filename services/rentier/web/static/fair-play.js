// The fair-play report.

import { button, fill, h, joined, named, panel } from "./dom.js";
import { counted, figure } from "./words.js";

const finding = ({ game, seqs, sentence }) =>
  h("li", h("span", named(sentence)), h("small", `Game ${game}, record `, joined(seqs.map((seq) => h("a", { href: `/games/${game}#at=${seq}` }, String(seq))), ", ")));

const pair = ({ players: [one, other], games, score, reasons, findings }) =>
  h(
    "section.pair",
    h("h3", named(one), " and ", named(other), h("span.tag", `score ${score}`), h("span.tag", `${counted(games, "game")} together`)),
    reasons.map((reason) => h("p", named(reason.sentence))),
    h("ul.acts", findings.slice(0, 6).map(finding)),
  );

function dice({ dice: [whole], odd_dice: odd }) {
  if (!whole) return h("p.muted", "No dice have been thrown.");
  const chance = whole.corrected_p === null ? "too few to judge" : whole.flagged ? "more uneven than fair dice should be" : "as even as fair dice";
  const most = Math.max(1, ...whole.faces.flatMap((faces) => faces.counts));
  const bars = ({ counts }) => h("ol.faces", counts.map((count, n) => h("li", h("small", figure(count)), h("span", { style: { height: `${(5 * count) / most}rem` } }), h("b", String(n + 1)))));
  return [
    h("p", `The ${counted(whole.throws, "throw")} are ${chance}.`),
    whole.faces.map(bars),
    odd.length ? h("p", "Uneven throws: ", joined(odd.map((line) => named(line.player)), ", "), ".") : h("p.muted", "No player's throws stand out."),
  ];
}

const report = (found) => [
  h("p.muted", `From ${counted(found.games, "finished game")}, and ${counted(found.pairs_met, "pair")} who shared a table. A flag is a reason to read the records, and proves nothing.`),
  h(
    ".two-columns",
    h(
      ".stack",
      panel(found.flagged ? `${counted(found.flagged, "pair")} worth a look` : "No pair stands out", found.flagged ? found.pairs.map(pair) : h("p", "Nobody gave one rival clearly more than they gave the others, in trades, at auctions or by resigning.")),
      found.lopsided.length > 0 && panel("Lopsided in one game", h("p.muted", "By itself this suggests no more than weak or unusual play."), h("ul.acts", found.lopsided.slice(0, 12).map(finding))),
    ),
    panel("The dice", dice(found)),
  ),
];

export function fairPlay({ api, id }) {
  const [progress, body] = [h("p.muted", { role: "status" }), h("div")];
  let isReading = false;
  const read = async () => {
    if (isReading) return;
    isReading = true;
    try {
      let found = { read: 0 };
      while ("read" in found) {
        progress.textContent = found.of ? `Read ${figure(found.read)} of ${counted(found.of, "game")}…` : "Reading the games…";
        found = await api.json(`/api/events/${id}/fair-play`);
      }
      fill(body, report(found));
    } finally {
      [isReading, progress.textContent] = [false, ""];
    }
  };
  return { element: h("div", body, h(".row", button("", "Bring it up to date", read), progress)), refresh: () => body.firstChild || void read() };
}
