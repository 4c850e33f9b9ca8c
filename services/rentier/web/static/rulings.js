// A director's acts, each with the dialog that asks for its particulars.

import { direct } from "./acts.js";
import { Refusal } from "./api.js";
import { button, field, h, named, select } from "./dom.js";
import { money } from "./money.js";
import { enterAll, sheetPicker } from "./sheet.js";
import { ask, closer, copyable, dialog, tell } from "./site.js";
import { counted, ordinal } from "./words.js";

const USUAL_FINE = 50;

const reason = (required = true) =>
  field("The reason", h("textarea", { name: "why", required, maxlength: 1000 }), "It goes into the log, which is as public as the tournament.");

export class Rulings {
  #opening = null;

  constructor(tournament) {
    this.tournament = tournament;
  }

  /** `options` are those of `direct`. */
  async do(kind, particulars, options) {
    const { api, id } = this.tournament;
    if (await direct(api, id, kind, particulars, options)) tell("");
    await this.tournament.look();
  }

  /** The places start as they are now: by the result that counts, or else by the board. */
  async #result(kind, game, title, verb) {
    this.#opening?.abort();
    const { signal: wanted } = (this.#opening = new AbortController());
    const answer = await this.tournament.api.until(wanted).json(`/api/games/${game}/proposal`).catch((error) => (wanted.aborted ? null : Promise.reject(error)));
    if (!answer || document.querySelector("dialog[open]")) return;
    const names = [...answer.ranking, ...answer.unplaced];
    const submit = (values, signal) => {
      const placed = [...names.keys()].filter((n) => values[n] !== "0").sort((one, other) => values[one] - values[other]);
      if (new Set(placed.map((n) => values[n])).size < placed.length) throw new Refusal({ error: "Two players cannot share a place." });
      return this.do(kind, { game_id: game, ranking: placed.map((n) => names[n]) }, { why: values.why, signal });
    };
    const places = [...names.map((_, n) => [n + 1, ordinal(n + 1)]), [0, "Scores nothing"]];
    const fields = names.map((name, n) => field(named(name), select(String(n), places, n < answer.ranking.length ? n + 1 : 0)));
    ask(title, verb, submit, h(".fields.pairs", fields), h("p.muted.small", "If nobody scores, the table is void."), reason());
  }

  #fine(table, names) {
    const { edition } = this.tournament.agenda.terms;
    const terms = h("p.muted", `They owe the bank ${money(edition, edition.host_fine ?? USUAL_FINE)}, when the game next waits for a throw or the end of a turn.`);
    const who = select("player", [["", "Choose a player"], ...names.map((name) => [name, name])]);
    who.required = true;
    ask(`A fine at table ${table}`, "Fine them", ({ player, why }, signal) => this.do("fine", { player }, { why, signal }), field("The player", who), terms, reason());
  }

  /** The buttons for one game. */
  ofAGame({ game, table, names, inPlay, isLatestRound = true }) {
    const key = (label) => ({ "data-key": `${label} ${game}`, "aria-label": `${label}, table ${table}` });
    const addTime = () => {
      const minutes = h("input", { name: "minutes", type: "number", min: 1, max: 10_080, value: 5, required: true });
      const submit = ({ minutes, why }, signal) => this.do("add_time", { game_id: game, span_ms: 60_000 * minutes }, { why, signal });
      ask(`More time at table ${table}`, "Add it", submit, field("Minutes for each player", minutes), reason(false));
    };
    const replay = () => ask(`Play table ${table} again, with new dice`, "Replay it", ({ why }, signal) => this.do("replay", { game_id: game }, { why, signal }), reason());
    return [
      inPlay && button(".small", "Add time", addTime, key("Add time")),
      inPlay && button(".small", "Fine", () => this.#fine(table, names), key("Fine")),
      inPlay
        ? button(".small", "Rule", () => this.#result("rule", game, `Stop table ${table}, and give its result`, "Give this result"), key("Rule"))
        : button(".small", "Correct", () => this.#result("correct", game, `Correct the result of table ${table}`, "Correct it"), key("Correct")),
      isLatestRound && button(".small", "Replay", replay, key("Replay")),
    ];
  }

  /** The buttons for one line of the standings. They are in a dialog, which each closes. */
  ofAnEntrant({ name, bot, placed: { player_id: player, status } }) {
    const then = (label, action) => button("", label, (event) => (event.currentTarget.closest("dialog").close(), action()));
    const takeOut = (kind, verb, needsAReason) => () => ask([`${verb} `, named(name)], verb, ({ why }, signal) => this.do(kind, { player }, { why, signal }), reason(needsAReason));
    const reissue = () =>
      ask(["A new link for ", named(name)], "Make it", async (_, signal) => {
        const { link } = await this.tournament.api.until(signal).call("ReissueLink", { tournament_id: this.tournament.id, player });
        setTimeout(() => dialog(["The link of ", named(name)], copyable("The link", `${location.origin}/join#token=${link.token}`), h(".row.last", closer())));
      }, h("p", "Their earlier links stop working."));
    return !this.tournament.summary.finished && [
      ["waiting", "withdrawn"].includes(status) && then("Check in", () => this.do("check_in", { player })),
      !bot && then("New link", reissue),
      status === "in" && then("Withdraw", takeOut("withdraw", "Withdraw", false)),
      status !== "disqualified" && then("Disqualify", takeOut("disqualify", "Disqualify", true)),
    ];
  }

  answer(protest, upheld) {
    const advice = upheld && h("p.muted", "This changes no result. If one is to change, correct it or replay the table first.");
    const submit = ({ why }, signal) => this.do("answer_protest", { protest, upheld }, { why, signal });
    ask(upheld ? "Uphold the protest" : "Turn the protest down", "Answer", submit, advice, reason());
  }

  announce() {
    const text = h("textarea", { name: "text", required: true, maxlength: 1000 });
    ask("Tell every entrant", "Announce", (values, signal) => this.do("announce", values, { signal }), field("The announcement", text));
  }

  endEarly() {
    const submit = ({ why }, signal) => this.do("advance", { end_early: true }, { why, signal });
    ask("End the tournament early", "End it", submit, h("p", "It closes with the standings as they are. This cannot be undone."), reason(false));
  }

  cancel() {
    ask("Call the tournament off", "Call it off", ({ why }, signal) => this.do("cancel", {}, { why, signal }), h("p", "Its games stop, and this cannot be undone."), reason());
  }

  enter() {
    const { api, id } = this.tournament;
    const sheet = sheetPicker(api, id);
    const submit = async ({ name }, signal) => {
      const entrants = [...(await sheet.entrants()), ...(name.trim() ? [{ name }] : [])];
      tell(`Entered ${counted(await enterAll(api.until(signal), id, entrants), "new player")}.`);
      await this.tournament.look();
    };
    ask("Enter players", "Enter them", submit, field("One player's name", h("input", { name: "name", maxlength: 100 })), sheet.element).classList.add("wide");
  }
}
