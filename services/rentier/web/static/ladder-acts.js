// What a director does to a ladder, each with the dialog that asks first.

import { fromAButton } from "./acts.js";
import { Refusal } from "./api.js";
import { button, field, h, named } from "./dom.js";
import { rosterPicker } from "./sheet.js";
import { ask, changeAndShow, closer, copyable, dialog, tell } from "./site.js";
import { counted } from "./words.js";

// The server takes a time that has passed as now, by its own clock.
const NOW = 1;

const reason = () => field("The reason", h("textarea", { name: "why", required: true, maxlength: 1000 }), "It goes into the log, which is as public as the ladder.");

export function deadlineField(ms) {
  const local = ms && new Date(ms - new Date(ms).getTimezoneOffset() * 60_000).toISOString().slice(0, 16);
  const hint = `In your time zone, ${Intl.DateTimeFormat().resolvedOptions().timeZone}. Leave it empty to decide later.`;
  return field("The deadline", h("input", { name: "deadline", type: "datetime-local", value: local || null }), hint);
}

/** A slip of the hand must not begin the final. */
export function deadlineOf({ deadline }) {
  const ms = deadline ? new Date(deadline).getTime() : 0;
  if (deadline && !(ms > Date.now())) throw new Refusal({ error: "That deadline has passed. Choose a later time." });
  return ms;
}

export class LadderActs {
  constructor(ladder) {
    Object.assign(this, { ladder, api: ladder.director });
  }

  async #do(act, signal) {
    await this.ladder.call("DirectLadder", { act }, this.api.until(signal));
    await this.ladder.look();
  }

  controls() {
    const { summary, isOpen, isOver } = this.ladder;
    const pause = () => fromAButton("pause", (signal) => this.#do({ paused: !summary.paused }, signal));
    return !isOver && h(
      ".row.controls",
      button("", "Entrants' links", () => this.#invite()),
      isOpen && button("", "Add entrants", () => this.#add()),
      summary.phase !== "final" && button("", "Deadline", () => this.#moveDeadline()),
      button(summary.paused ? ".primary" : "", summary.paused ? "Resume" : "Pause", pause, { "data-key": "pause" }),
      isOpen && button("", "Begin the final", () => this.#beginFinal()),
      button(".quiet", "Call off", () => this.#cancel()),
    );
  }

  ofAnEntrant(player, name) {
    const submit = ({ why }, signal) => this.#do({ disqualify: player, why }, signal).then(() => tell(`${name} is disqualified.`));
    const disqualify = () => ask(["Disqualify ", named(name)], "Disqualify", submit, h("p", "Their bot stops playing, and they can submit no more. This cannot be undone."), reason());
    const reissue = () =>
      ask(["A new link for ", named(name)], "Make it", async (_, signal) => {
        const { token } = await this.api.until(signal).json(`/api/ladders/${this.ladder.id}/link`, { player_id: player });
        setTimeout(() => dialog(["The link of ", named(name)], copyable("The link", `${location.origin}/join#token=${token}`), h(".row.last", closer())));
      }, h("p", "Their earlier links and tokens stop working."));
    return h(".row.controls", button("", "New link", reissue), !this.ladder.isOver && button("", "Disqualify", disqualify));
  }

  async #invite() {
    const { id } = this.ladder;
    const { code, ladder: { settings, phase } } = await this.ladder.call("GetLadder", {}, this.api);
    if (document.querySelector("dialog[open]")) return;
    const links = (ending) => button("", `Links as ${ending}`, () => this.api.download(`/api/ladders/${id}/links.${ending}`, `${id}-links.${ending}`, { site: location.origin }));
    const andShowAgain = (change) => changeAndShow(change, () => this.#invite());
    const toggle = andShowAgain((signal) => this.#do({ open_to_code: !settings.open_to_code }, signal));
    const replaceCode = andShowAgain((signal) => this.api.until(signal).call("ReplaceCode", { event_id: id }));
    const admits = phase === "open" && settings.open_to_code;
    dialog(
      "Bring the entrants in",
      h("h3", "Those who have entered"),
      h("p", "Each gets a personal link. Whoever has a link can submit for that entrant, and read their code."),
      h(".row", links("xlsx"), links("csv")),
      h("h3", "Anybody else"),
      admits ? copyable("The invitation", `${location.origin}/join#code=${code}`) : h("p", "The ladder's code admits nobody."),
      h(".row.last", admits && button("", "Replace the invitation", replaceCode), phase === "open" && button("", admits ? "Close it to the code" : "Open it to the code", toggle), closer()),
    );
  }

  #add() {
    const sheet = rosterPicker(this.api);
    const submit = async ({ name, roster_id: rosterId }, signal) => {
      const rows = [...(await sheet.rows()), ...(name.trim() ? [{ name, roster_id: rosterId.trim() }] : [])];
      if (!rows.length) throw new Refusal({ error: "Type a name, or choose a roster." });
      const { entered } = await this.ladder.call("AddToRoster", { roster: rows }, this.api.until(signal));
      tell(`Added ${counted(entered, "new entrant")}.`);
      await this.ladder.look();
    };
    const typed = h(".fields.pairs", field("One entrant's name", h("input", { name: "name", maxlength: 100 })), field("Their id", h("input", { name: "roster_id", maxlength: 100 })));
    ask("Add entrants", "Add them", submit, typed, sheet.element).classList.add("wide");
  }

  #moveDeadline() {
    const submit = (values, signal) => this.#do({ deadline_ms: deadlineOf(values) }, signal);
    ask("When do submissions end?", "Set it", submit, deadlineField(this.ladder.summary.settings.deadline_ms));
  }

  #beginFinal() {
    const { playing, entrants } = this.ladder.summary;
    const warning = h("p", `Submissions end at once. Entrants with a bot that plays: ${playing} of ${entrants}. This cannot be undone.`);
    ask("Begin the final now?", "Begin it", (_, signal) => this.#do({ deadline_ms: NOW }, signal), warning);
  }

  #cancel() {
    ask("Call the ladder off", "Call it off", ({ why }, signal) => this.#do({ cancel: true, why }, signal), h("p", "It ends with no final, and this cannot be undone."), reason());
  }
}
