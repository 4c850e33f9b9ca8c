// A game's frames, and which of them is shown.

import { isCalm } from "./dom.js";
import { lookOf } from "./looks.js";
import { money } from "./money.js";

const THROW_MS = 750;
const MOVE_MS = 260;
// Further behind a live game than this, the page jumps to its end.
const MOST_BEHIND = 80;

export class Game extends EventTarget {
  frames = [];
  at = -1;
  playing = false;
  /** What only the server knows of the latest frame: its deadline, when time is up, who is away, and an open auction's bids. */
  now = null;
  /** The result that counts, once the server has been asked. */
  result = null;
  /** What an exported file cannot know of that result. */
  caveat = "";
  #timer = 0;

  constructor(header) {
    super();
    this.header = header;
    this.edition = header.edition;
    this.look = lookOf(header.edition);
    this.names = header.seats.map((seat) => seat.name);
  }

  get frame() {
    return this.frames[this.at];
  }

  get last() {
    return this.frames.at(-1);
  }

  get isAtEnd() {
    return this.at === this.frames.length - 1;
  }

  /** `now`, if it is of the frame that is shown, or else null. */
  get live() {
    return this.isAtEnd && !this.last.over && this.now?.seq === this.at ? this.now : null;
  }

  money(units) {
    return money(this.edition, units);
  }

  add(frames) {
    for (const frame of frames) {
      const before = this.last;
      frame.deeds = frame.deeds ? { ...before?.deeds, ...frame.deeds } : (before?.deeds ?? {});
      frame.thrown = frame.dice ? { dice: frame.dice, speed: frame.speed, swap: frame.swap } : before?.thrown;
      if (frame.unit) frame.thrown = { ...frame.thrown, unit: frame.unit };
      frame.pieces ??= before?.pieces;
      this.frames.push(frame);
    }
    if (this.at >= 0) this.#goOn(0);
    this.#tell();
  }

  hear(now) {
    this.now = { ...now, heard: performance.now() };
    this.#tell();
  }

  setResult(result) {
    if (JSON.stringify(result) === JSON.stringify(this.result)) return;
    this.result = result;
    this.#tell();
  }

  show(at, playing = false) {
    clearTimeout(this.#timer);
    this.#timer = 0;
    this.at = Math.max(0, Math.min(at, this.frames.length - 1));
    this.playing = playing && !(this.isAtEnd && this.last.over);
    this.#goOn(this.frame.dice ? THROW_MS : MOVE_MS);
    this.#tell();
  }

  /** Goes to the end, and stays with the game as it goes on. */
  follow() {
    this.following = true;
    this.show(Infinity, true);
  }

  step(by) {
    if (this.at + by >= this.frames.length - 1 && !this.last.over) return this.follow();
    this.following = false;
    this.show(this.at + by);
  }

  stepATurn(by) {
    let at = this.at + by;
    while (this.frames[at] && !this.frames[at].lines.some(([kind]) => kind === "turn")) at += by;
    this.step(at - this.at);
  }

  playOrPause() {
    this.following = false;
    this.show(this.isAtEnd && this.last.over ? 0 : this.at, !this.playing);
  }

  #goOn(afterMs) {
    if (!this.playing || this.isAtEnd || this.#timer) return;
    const hurries = this.following && (isCalm() || document.hidden || this.frames.length - this.at > MOST_BEHIND);
    if (hurries) this.show(Infinity, true);
    else this.#timer = setTimeout(() => this.show(this.at + 1, true), afterMs);
  }

  #tell() {
    if (this.at >= 0) this.dispatchEvent(new Event("change"));
  }

  /** Draws now, and after each change. */
  whenever(draw) {
    this.addEventListener("change", draw);
    draw();
  }
}
