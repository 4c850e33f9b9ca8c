// Writes numbers, times and sentences.

export const figure = (number) => number.toLocaleString("en", { maximumFractionDigits: 2 }).replace("-", "−");
export const counted = (count, noun) => `${figure(count)} ${noun}${count === 1 ? "" : "s"}`;
export const one = (noun) => `${/^[aeiou]/i.test(noun) ? "an" : "a"} ${noun}`;
export const titled = (word) => word.charAt(0).toUpperCase() + word.slice(1).replaceAll("_", " ");

const ENDINGS = { one: "st", two: "nd", few: "rd", other: "th" };
const ordinals = new Intl.PluralRules("en", { type: "ordinal" });
export const ordinal = (number) => figure(number) + ENDINGS[ordinals.select(number)];

export function span(ms) {
  const seconds = Math.max(0, Math.ceil(ms / 1000));
  if (seconds >= 172_800) return counted(Math.round(seconds / 86_400), "day");
  if (seconds >= 7200) return counted(Math.round(seconds / 3600), "hour");
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

export const moment = (ms) => new Date(ms).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });

/** A clause as a sentence. A player's name at its start keeps its own case. */
export const sentence = (clause, names = []) =>
  (names.some((name) => clause.startsWith(name)) ? clause : clause.charAt(0).toUpperCase() + clause.slice(1)) +
  (/[.!?]"?$/.test(clause) ? "" : ".");
