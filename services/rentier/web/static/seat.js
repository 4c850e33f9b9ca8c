// A player's seat in one game: what they are asked, and sending their answers.

import { randomId, Refusal } from "./api.js";
import { recall, remember } from "./credentials.js";
import { keepReceipt } from "./receipts.js";

// After these the prompt is no longer the game's question.
const STALE = ["too_late", "stale_prompt", "stale_offer", "auction_closed", "already_answered", "already_leading", "cannot_bid"];

export class Seat extends EventTarget {
  refusal = "";
  #code = ""; // of the latest refusal
  #news = {};
  #prompt = null;
  #tries = new Map();
  #unanswered = null; // a move that was given up, and may have arrived
  #sending = null; // the latest move that is on its way, with the prompt that it answers

  constructor(api, line, id, number) {
    super();
    Object.assign(this, { api, line, id, number });
  }

  /** The next prompt can come before the outcome of the last move. It shows that the move is done with. */
  get isSending() {
    const answered = this.#sending?.prompt;
    return Boolean(this.#sending) && !(answered && this.#prompt && this.#prompt.command_id !== answered.command_id);
  }

  hear(news) {
    if ("tried" in news) return this.#tries.get(news.tried)?.(news.objection);
    if (news.move !== this.#news.move) [this.#prompt, this.refusal] = [null, ""];
    if (news.prompt && this.#code === "claim_pending") this.refusal = "";
    if (news.prompt) this.#prompt = { ...news.prompt, endsAt: performance.now() + news.prompt.time_left_ms };
    this.#news = news;
    this.#tell();
  }

  /** The two sockets keep their own pace. What the seat was told holds only for the frame that it was told of. */
  at(frame) {
    return frame.move === this.#news.move && !frame.paused && !frame.over ? { choices: this.#news.choices, prompt: this.#prompt } : {};
  }

  lapse() {
    this.#prompt = null;
    this.#tell();
  }

  /** Resolves to whether it was played. With no command, it only says that the player is back. `signal` ends the tries. */
  async send(command, signal) {
    if (this.isSending) return false;
    const isUrgent = (item) => item.section === "urgent" && JSON.stringify(item.command) === JSON.stringify(command);
    const prompt = command && !command.resign && !this.#news.choices?.items.some(isUrgent) ? this.#prompt : null;
    const move = JSON.stringify([this.#news.move, command]);
    const id = this.#unanswered?.move === move ? this.#unanswered.id : randomId();
    const action = { game_id: this.id, prompt_id: prompt?.id, command_id: id, command };
    const sending = { move, id, prompt };
    [this.#unanswered, this.#sending, this.refusal] = [sending, sending, ""];
    this.#tell();
    try {
      const { outcome, receipt } = await this.api.until(signal).call("Act", { action });
      if (receipt) keepReceipt(this.id, receipt);
      if (this.#sending !== sending) return !outcome.refusal_code;
      this.#unanswered = null;
      const isDone = !outcome.refusal_code || STALE.includes(outcome.refusal_code);
      if (isDone && prompt && this.#prompt?.command_id === prompt.command_id) this.#prompt = null;
      [this.#code, this.refusal] = [outcome.refusal_code, command ? outcome.refusal : ""];
      return !outcome.refusal_code;
    } finally {
      if (this.#sending === sending) this.#sending = null;
      this.#tell();
    }
  }

  /** As `send`, for a dialog, which has to say why a move was not played. */
  async insist(command, signal) {
    if (this.isSending) throw new Refusal({ error: "Your last move is still on its way. Try again in a moment." });
    if (!(await this.send(command, signal))) throw new Refusal({ error: this.refusal });
  }

  /** What the player had typed of an "offer" or a "bid" and not sent, if anything. It outlasts the page. */
  draft(kind) {
    return recall(`${kind} ${this.id} ${this.number}`, null);
  }

  keepDraft(kind, draft) {
    remember(`${kind} ${this.id} ${this.number}`, draft);
  }

  forgetDrafts() {
    for (const kind of ["offer", "bid"]) this.keepDraft(kind, null);
  }

  /** Tells `answer` what the rules have against a command, or "". Only the latest question is answered. */
  test(command, answer) {
    const number = randomId();
    this.#tries = new Map([[number, answer]]);
    this.line.say({ game: this.id, number, command });
  }

  #tell() {
    this.dispatchEvent(new Event("change"));
  }
}
