// The table of rents on a deed's card.

import { h } from "./dom.js";

/** Each row is a label, and then for each column a sum and whether it is the one that is charged now. */
export function rentTable(rows, headings) {
  const cell = ([sum, applies]) => h("td", { class: applies && "applies" }, sum);
  const row = ([label, ...cells]) => h("tr", h("th", { scope: "row", class: cells.some(([, applies]) => applies) && "applies" }, label), cells.map(cell));
  return h("table", headings && h("thead", h("tr", h("td"), headings.map((each) => h("th", { scope: "col" }, each)))), h("tbody", rows.map(row)));
}

/** The squares of a deed's group. */
export const groupOf = ({ squares }, number) => [...squares.keys()].filter((n) => squares[n].group === squares[number].group);
