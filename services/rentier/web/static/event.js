// Polls the server for changes to a tournament, and draws its heading.

import { repeatedly } from "./api.js";
import { h, named } from "./dom.js";
import { factsOf, statePill, titleOf } from "./event-list.js";
import { rulesName } from "./rules.js";
import { counted, figure, moment } from "./words.js";

const LOOK_MS = 2000;
// The standings of a large field may lag its results by this much.
const SETTLING_MS = 7000;

export class Tournament {
  #changed = -Infinity;

  constructor(api, id) {
    Object.assign(this, { api, id });
  }

  call(name, request = {}) {
    return this.api.call(name, { tournament_id: this.id, ...request });
  }

  /** Calls `draw` now, and whenever its log has grown. */
  keepUp(draw) {
    this.draw = draw;
    return repeatedly(LOOK_MS, async () => (await this.look(), !this.summary.finished));
  }

  async look() {
    const agenda = await this.call("GetAgenda");
    const isNews = agenda.records !== this.agenda?.records || agenda.waiting_for !== this.agenda.waiting_for;
    if (!isNews && !(this.summary.entrants > 1000 && performance.now() < this.#changed + SETTLING_MS)) return;
    if (isNews) this.#changed = performance.now();
    [this.agenda, this.summary] = [agenda, await this.call("GetTournament")];
    await this.draw();
  }

  get knockoutRounds() {
    return this.agenda.rounds.filter((round) => this.agenda.formats[round.stage] === "knockout");
  }
}

export const announcement = ({ announcement: latest }) =>
  latest && h("p.announcement", { role: "status" }, h("b", "From the director: "), named(latest.act.text), h("small", ` ${moment(latest.time_ms)}`));

export function heading({ summary, agenda }) {
  const { round_games: games, round_games_decided: decided } = summary;
  const inPlay = !summary.finished && decided < games;
  return [
    h(".title-row", h("h1", named(titleOf(summary))), statePill(summary, agenda.paused)),
    h("p.muted", `${factsOf(summary)} · `, rulesName(agenda.terms)),
    (!summary.finished || summary.cancel_reason) && h("p.agenda", agenda.waiting_for, agenda.due_ms > 0 && ` That is ${moment(agenda.due_ms)}.`),
    announcement(agenda),
    inPlay && h("progress", { max: games, value: decided, "aria-label": `${figure(decided)} of ${counted(games, "game")} decided` }),
  ];
}
