// One entrant of a ladder: their matches, and for them and a director their versions, code and trials.

import { button, fill, fragment, h, named, panel, refill } from "./dom.js";
import { whole } from "./ladder-standings.js";
import { failureWords, matchList, outputsOf } from "./matches.js";
import { closer, dialog, tell } from "./site.js";
import { submitter } from "./submitting.js";
import { counted, figure, moment, ordinal } from "./words.js";

const VERSIONS_AT_FIRST = 5;
const STATES = { pending: ["warm", "In its trial"], accepted: ["", "Passed"], failed: ["bad", "Failed its trial"] };

function statePill({ state, chosen }) {
  const [kind, text] = chosen ? ["live", "Plays"] : STATES[state];
  return h("span.pill", { class: kind }, text);
}

function trialOf({ version: { state, reason, last_failure: failure, games }, outputs, runner_problem: problem }) {
  const move = failure?.game_id && !games && [" ", h("a", { href: `/games/${failure.game_id}#at=${failure.seq}`, "data-key": "trial" }, "See the move")];
  const verdict = {
    pending: h("p.announcement", "It is waiting for its trial: a build, and one game against house bots. ", problem),
    accepted: h("p.understood", "It passed its trial."),
    failed: h("p.trouble", "It failed its trial. ", named(reason), move),
  }[state];
  return [verdict, outputsOf(outputs, () => "The trial game")];
}

function versionItem(ladder, api, name, each) {
  const { version, submission, rating, games, wins, failed_games: failed } = each;
  const action = (label, does) => button(".small", label, does, { "data-key": `${label} ${version}`, "aria-label": `${label}, submission ${submission}` });
  const showTrial = async () => {
    const trial = await ladder.call("GetVersion", { version }, api);
    if (!document.querySelector("dialog[open]")) dialog(`The trial of submission ${submission}`, trialOf(trial), h(".row.last", closer())).classList.add("wide");
  };
  const choose = async () => {
    await ladder.call("DirectLadder", { act: { choose: version } }, api);
    tell(`Submission ${submission} plays from now on.`);
    await ladder.look();
  };
  const facts = [moment(each.submitted_ms), rating && `rating ${whole(rating.rating)}`, games > 0 && `${counted(wins, "win")} in ${counted(games, "game")}`];
  return h(
    "li",
    h(".title-row", h("h3", `Submission ${submission}`), statePill(each), h("code", { title: `SHA-256 ${each.code_hash}` }, each.code_hash.slice(0, 8))),
    h("small", facts.filter(Boolean).join(" · ")),
    each.state === "failed" ? h("p.small", named(each.reason)) : failed > 0 && each.last_failure && h("p.small", `It failed in ${counted(failed, "game")}. The latest: `, failureWords(each.last_failure)),
    h(
      ".row",
      each.state === "accepted" && !each.chosen && ladder.isOpen && action("Let it play", choose),
      action("Trial", showTrial),
      action("Download the code", () => api.download(`/api/ladders/${ladder.id}/versions/${version}/code`, `${name}-${submission}.zip`)),
    ),
  );
}

function versionList(ladder, api) {
  const element = h("div", { tabindex: -1 });
  let showsAll = false;
  const show = (listed) => {
    const shown = listed.versions.filter((each, n) => showsAll || n < VERSIONS_AT_FIRST || each.chosen);
    refill(element, [listed.versions, showsAll, ladder.isOpen], () => [
      shown.length ? h("ol.acts", shown.map((each) => versionItem(ladder, api, listed.name, each))) : h("p.muted", "Nothing has been submitted yet."),
      shown.length < listed.versions.length && button(".quiet", `Show all ${figure(listed.versions.length)}`, () => ((showsAll = true), show(listed))),
    ]);
  };
  return { element: panel("Submissions", element), show };
}

async function lineOf(ladder, player) {
  const { standings, of_final: isFinal } = await ladder.call("GetLadderStandings");
  const line = standings.find((each) => each.player_id === player);
  const rated = line?.rating != null && `${ordinal(line.rank)} of ${figure(standings.length)}${isFinal ? " in the final" : ", with the house bots"}. Rated ${whole(line.rating)} (${whole(line.low)} to ${whole(line.high)}) after ${counted(line.games, "game")}.`;
  return { name: line?.name, words: rated || (line ? "Not rated yet." : "Not in the standings.") };
}

export function ownEntrant(ladder) {
  const [api, player] = [ladder.entrant, ladder.entrant.credential.player_id];
  const [head, latest] = [h("p"), h(".stack", { role: "status" })];
  const [sending, versions, matches] = [submitter(ladder), versionList(ladder, api), matchList(ladder, { player, api })];
  let [asked, trial] = [0, null];
  const refresh = async () => {
    const number = ++asked;
    const [listed, line] = await Promise.all([ladder.call("ListVersions", {}, api), lineOf(ladder, player), matches.refresh()]);
    const [newest] = listed.versions;
    const isKnown = trial?.version.version === newest?.version && trial?.version.state !== "pending";
    const read = !newest || isKnown ? trial : await ladder.call("GetVersion", { version: newest.version }, api);
    if (number !== asked) return;
    trial = read;
    const playing = newest?.state === "failed" && listed.versions.find((each) => each.chosen);
    fill(head, "You are ", h("b", named(listed.name)), ". ", line.words);
    refill(latest, [trial, playing?.version], () => trial && [h("h3", `Your latest: submission ${newest.submission}`), trialOf(trial), playing && h("p", `Submission ${playing.submission} goes on playing.`)]);
    sending.show(listed.submissions_left);
    versions.show(listed);
  };
  return { element: h(".stack", head, h(".two-columns", panel("Submit a bot", sending.element, latest), versions.element), h("h2", "Your matches"), matches.element), refresh };
}

/** The tab of whomever the address names. `acts` are a director's. */
export function chosenEntrant(ladder, acts) {
  const [element, head] = [h(".stack"), h(".event-head", { tabindex: -1 })];
  let [shown, hasArrived] = [null, false];
  addEventListener("hashchange", () => (hasArrived = fragment().get("tab") === "entrant"));
  const open = (player) => {
    const api = player.startsWith("house-") ? null : (ladder.director ?? (player === ladder.entrant?.credential.player_id ? ladder.entrant : null));
    shown = { player, api, versions: api && versionList(ladder, api), matches: matchList(ladder, { player, api }) };
    fill(element, fill(head), shown.versions?.element, h("h2", "Matches"), shown.matches.element);
  };
  const refresh = async () => {
    if (shown?.player !== fragment().get("player")) open(fragment().get("player"));
    const { player, api, versions, matches } = shown;
    const [line, listed] = await Promise.all([lineOf(ladder, player), api && ladder.call("ListVersions", { player_id: player }, api), matches.refresh()]);
    if (player !== shown.player) return;
    const name = listed?.name ?? line.name ?? "An entrant";
    fill(head, h("h2", named(name)), h("p", line.words), api && acts?.ofAnEntrant(player, name));
    versions?.show(listed);
    if (hasArrived) head.focus();
    hasArrived = false;
  };
  return { label: "Details", element, refresh, isThere: () => fragment().has("player") };
}
