// Polls the server for changes to a ladder, and draws its heading.

import { repeatedly } from "./api.js";
import { h, named } from "./dom.js";
import { isOver, ladderFacts, ladderPill } from "./event-list.js";
import { rulesName } from "./rules.js";
import { counted, figure, moment, sentence } from "./words.js";

const LOOK_MS = 2000;
// Whether a runner is at work is not in the log.
const RUNNER_LOOK_MS = 15_000;

export class Ladder {
  #read = -Infinity;

  constructor(api, id) {
    Object.assign(this, { api, id });
  }

  get isOpen() {
    return this.summary.phase === "open";
  }

  get isOver() {
    return isOver(this.summary);
  }

  /** `api` speaks for somebody other than the page's reader. */
  call(name, request = {}, api = this.api) {
    return api.call(name, { ladder_id: this.id, ...request });
  }

  /** Calls `draw` now, and whenever its log has grown. */
  keepUp(draw) {
    this.draw = draw;
    return repeatedly(LOOK_MS, async () => (await this.look(), !this.isOver));
  }

  async look() {
    if (performance.now() < this.#read + RUNNER_LOOK_MS) {
      const [now] = (await this.call("ListLadders")).ladders;
      if (now?.length === this.summary.length && now.phase === this.summary.phase) return;
    }
    const { ladder, terms, runner_problem: runnerProblem } = await this.call("GetLadder");
    if (ladder.length < this.summary?.length) return;
    const isNews = JSON.stringify([ladder, runnerProblem]) !== JSON.stringify([this.summary, this.runnerProblem]);
    Object.assign(this, { summary: ladder, terms, runnerProblem });
    this.#read = performance.now();
    if (isNews) await this.draw();
  }
}

function agendaOf({ phase, settings, final_tables: tables, final_tables_done: done, cancel_reason: reason }) {
  return {
    open: settings.deadline_ms ? `Submissions end ${moment(settings.deadline_ms)}. The final follows.` : "It takes submissions, and has no deadline yet.",
    closing: "The deadline has passed. The final begins when the last trials and matches have ended.",
    final: `The final has played ${figure(done)} of ${counted(tables, "table")}.`,
    finished: "The final is over.",
    called_off: ["It was called off: ", named(sentence(reason))],
  }[phase];
}

export function heading({ summary, terms, runnerProblem }) {
  return [
    h(".title-row", h("h1", named(summary.name)), ladderPill(summary)),
    h("p.muted", `${ladderFacts(summary)} · `, rulesName(terms)),
    h("p.agenda", agendaOf(summary)),
    summary.phase === "final" && h("progress", { max: summary.final_tables, value: summary.final_tables_done, "aria-label": "The final's tables that are over" }),
    !isOver(summary) && summary.paused && h("p.announcement", "A director has paused the matches. Trials go on."),
    !isOver(summary) && runnerProblem !== "" && h("p.announcement", runnerProblem),
  ];
}
