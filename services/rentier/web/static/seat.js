// A player's seat in one game: what they are asked, and sending their answers.

import { randomId } from "./api.js";
import { keepReceipt } from "./receipts.js";

// After these the prompt is no longer the game's question.
const STALE = ["too_late", "stale_prompt", "stale_offer", "auction_closed", "already_answered", "already_leading", "cannot_bid"];

export class Seat extends EventTarget {
  isSending = false;
  refusal = "";
  #code = ""; // of the latest refusal
  #news = {};
  #prompt = null;
  #tries = new Map();

  constructor(api, line, id, number) {
    super();
    Object.assign(this, { api, line, id, number });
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

  /** Resolves to whether it was played. With no command, it only says that the player is back. */
  async send(command) {
    if (this.isSending) return false;
    const prompt = command && !command.resign && !command.claim ? this.#prompt : null;
    const action = { game_id: this.id, prompt_id: prompt?.id, command_id: randomId(), command };
    [this.isSending, this.refusal] = [true, ""];
    this.#tell();
    try {
      const { outcome, receipt } = await this.api.call("Act", { action });
      if (receipt) keepReceipt(this.id, receipt);
      const isDone = !outcome.refusal_code || STALE.includes(outcome.refusal_code);
      if (isDone && prompt && this.#prompt?.command_id === prompt.command_id) this.#prompt = null;
      [this.#code, this.refusal] = [outcome.refusal_code, command ? outcome.refusal : ""];
      return !outcome.refusal_code;
    } finally {
      this.isSending = false;
      this.#tell();
    }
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
