// A ladder's matches, with their games, their programs' failures and output.

import { button, h, named, refill } from "./dom.js";
import { entrantLink } from "./ladder-standings.js";
import { closer, dialog } from "./site.js";
import { moment, ordinal } from "./words.js";

const PAGE_SIZE = 12;
const FAILURES = {
  build: "Build failed", crash: "Crash", memory: "Out of memory", cpu: "Out of processor time", processes: "Too many processes",
  files: "Too many files", timeout: "Timeout", no_show: "Never connected", bad_move: "Bad move",
};

/** `who` goes before "program". */
export const failureWords = ({ kind, detail, game_id: game, seq }, who = "The") => [
  h("b.failure", `${FAILURES[kind]}. `),
  who, " program ", named(detail), /[.!?]$/.test(detail) ? " " : ". ",
  game !== "" && h("a", { href: `/games/${game}#at=${seq}`, "data-key": `${game} ${seq} ${kind}` }, "See the move"),
];

/** `title` names the output of the game at that place among the games. */
export function outputsOf(outputs, title) {
  const games = outputs.map((each) => each.game_id).filter(Boolean);
  return outputs.map(({ game_id: game, text }) => {
    const label = game ? title(games.indexOf(game), game) : "The build";
    const printed = text ? h("pre", { tabindex: 0, role: "group", "aria-label": `${label}: the output`, "data-key": `output ${game}` }, text) : h("p.muted", "It printed nothing.");
    return h(".output", h("h3", game ? h("a", { href: `/games/${game}`, "data-key": game }, label) : label), printed);
  });
}

async function showOutput(ladder, api, { match, result }, { name, version }) {
  const { outputs } = await ladder.call("GetProgramOutput", { match: match.number, version }, api);
  if (document.querySelector("dialog[open]")) return;
  const title = (_, game) => `Game ${result.games.findIndex((each) => each.game_id === game) + 1}`;
  const body = outputs.length ? outputsOf(outputs, title) : h("p.muted", "No output of this match is kept.");
  dialog(["Output of ", named(name), ` in match ${match.number}`], body, h(".row.last", closer())).classList.add("wide");
}

function matchCard(ladder, played, { player, api }) {
  const { match, result, players, time_ms: time } = played;
  const [title, own] = [`Match ${match.number}`, players.find((each) => each.player_id === player)];
  const gameLink = ({ game_id: game }, n) => h("th", { scope: "col" }, h("a", { href: `/games/${game}`, "data-key": game, "aria-label": `Game ${n + 1} of match ${match.number}` }, String(n + 1)));
  const place = (version) => ({ ranking }) => h("td", { class: ranking[0] === version && "won" }, ranking.includes(version) ? ordinal(ranking.indexOf(version) + 1) : "–");
  const row = (each) => h("tr", { class: each === own && "own" }, h("th", { scope: "row" }, entrantLink(each, title), each.submission > 0 && h("small", `\u00a0#${each.submission}`)), result.games.map(place(each.version)));
  const failure = (each) => h("li", failureWords(each, each.version === own?.version ? "The" : [named(players.find(({ version }) => version === each.version).name), "’s"]));
  const failures = result.failures.filter((each) => !own || each.version === own.version);
  return h(
    "li.table-card.match",
    h("header", h("span", title, match.kind === "final" && h("span.tag", "final")), h("small", moment(time))),
    h("table", h("thead", h("tr", h("th", { scope: "col" }, "Place in game"), result.games.map(gameLink))), h("tbody", players.map(row))),
    failures.length > 0 && h("ul.failures", failures.map(failure)),
    api && own.submission > 0 && h(".row", button(".small", "Output", () => showOutput(ladder, api, played, own), { "data-key": title, "aria-label": `Output in match ${match.number}` })),
  );
}

/** With a `player`, it lists their matches, and with an `api` that may read their output it offers that too. */
export function matchList(ladder, whose = {}) {
  const body = h("div", { tabindex: -1 });
  let [tokens, asked] = [[""], 0];
  const onlyFailures = h("input", { type: "checkbox", onchange: () => ((tokens = [""]), refresh()) });
  const refresh = async () => {
    const number = ++asked;
    const page = await ladder.call("ListMatches", { player_id: whose.player, failures_only: onlyFailures.checked, page_size: PAGE_SIZE, page_token: tokens.at(-1) });
    if (number !== asked) return;
    const turn = (label, change) => button("", label, () => (change(), refresh()), { "data-repeats": true });
    const none = onlyFailures.checked ? "The program has failed in no match." : "No match has been played yet.";
    refill(body, [page, tokens, none], () => [
      page.matches.length ? h("ul.table-cards.matches", page.matches.map((each) => matchCard(ladder, each, whose))) : h("p.empty", none),
      h(".pager", tokens.length > 1 && turn("Newer", () => tokens.pop()), page.next_page_token !== "" && turn("Older", () => tokens.push(page.next_page_token))),
    ]);
  };
  const note = h("p.muted.small", "A match has one game from each seat, all with the same dice. A game's number opens it.");
  return { element: h(".stack", whose.api && h("label.check", onlyFailures, "Only matches in which the program failed"), note, body), refresh };
}
