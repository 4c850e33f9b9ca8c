// Sums as an edition writes them. Everything that is sent or kept is in plain units.

import { h } from "./dom.js";

const SCALES = [["M", 6], ["k", 3]];
export const timesOf = (edition) => Math.max(1, edition.money_times);

function short(value) {
  for (const [letter, digits] of SCALES) {
    const text = String(value);
    if (text.length > digits) return `${text.slice(0, -digits)}.${text.slice(-digits)}`.replace(/\.?0*$/, "") + letter;
  }
  return String(value);
}

/** Without its sign or its currency. */
export const bare = (edition, units) =>
  timesOf(edition) > 1 ? short(BigInt(Math.abs(units)) * BigInt(edition.money_times)) : String(Math.abs(units));

/** The same rule as `Edition.amount` in the engine. */
export const money = (edition, units) => (units < 0 ? "-" : "") + (edition.money || "{}").replace("{}", bare(edition, units));

export const change = (edition, units) => (units > 0 ? "+" : units < 0 ? "−" : "") + money(edition, Math.abs(units));

/**
 * A field for a sum. Where the edition multiplies, the figure is typed in the thousands or millions that stand beside it,
 * only a whole number of units is valid, and the sum is written out below as the board would write it.
 */
export class SumField {
  constructor(edition, attributes = {}) {
    const times = timesOf(edition);
    const [letter, digits] = SCALES.find(([, digits]) => times % 10 ** digits === 0) ?? ["", 0];
    Object.assign(this, { edition, step: times / 10 ** digits, stride: 1 });
    this.input = h("input", { type: "number", inputmode: "numeric", min: 0, step: this.step, ...attributes });
    this.echo = times > 1 && h("small.echo", { "aria-live": "polite" });
    this.element = h("span.sum", this.input, letter && h("b", letter), this.echo);
    this.input.addEventListener("input", () => this.#repeat());
    this.#repeat();
  }

  /** NaN if nothing is typed, or no whole number of units. */
  get units() {
    const units = this.input.valueAsNumber / this.step;
    return Number.isInteger(units) ? units : NaN;
  }

  set units(units) {
    this.input.value = units * this.step;
    this.#repeat();
  }

  /** Only every `stride`th sum from `least` is valid. */
  limit(least, most, stride = 1) {
    this.stride = stride;
    Object.assign(this.input, { min: least * this.step, max: most * this.step, step: stride * this.step });
  }

  #repeat() {
    if (this.echo) this.echo.textContent = Number.isNaN(this.units) ? `In steps of ${money(this.edition, this.stride)}` : `That is ${money(this.edition, this.units)}`;
  }
}
