// Making elements. Strings only ever become text nodes, so nothing that a user wrote can be markup.

import { noteRemoval } from "./press-guard.js";

const SVG = "http://www.w3.org/2000/svg";

function build(create, selector, given) {
  const [tag, ...classes] = selector.split(".");
  const element = create(tag || "div");
  if (classes.length) element.setAttribute("class", classes.join(" "));
  const [attributes, children] = given[0]?.constructor === Object ? [given[0], given.slice(1)] : [{}, given];
  for (const [name, value] of Object.entries(attributes)) {
    if (value == null || value === false) continue;
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name === "style") for (const [key, each] of Object.entries(value)) element.style.setProperty(key, each);
    else if (name === "class") element.classList.add(...value.split(" ").filter(Boolean));
    else element.setAttribute(name, value === true ? "" : value);
  }
  element.append(...nodes(children));
  return element;
}

const nodes = (children) => children.flat(Infinity).filter((child) => child != null && child !== false);

/** h("a.button.primary", { href }, "text", [more]) */
export const h = (selector, ...given) => build((tag) => document.createElement(tag), selector, given);
export const svg = (selector, ...given) => build((tag) => document.createElementNS(SVG, tag), selector, given);

export const joined = (children, separator) => children.map((child, n) => [n > 0 && separator, child]);

/** A user's text, which cannot turn the direction of what stands beside it. */
export const named = (text) => h("bdi", text);

/** Replaces an element's children. Focus stays on the child with the same `data-key`, or else falls to what holds it. */
export function fill(element, ...children) {
  const key = element.contains(document.activeElement) && document.activeElement.dataset.key;
  noteRemoval(element);
  element.replaceChildren(...nodes(children));
  if (key) (element.querySelector(`[data-key="${CSS.escape(key)}"]`) ?? element.closest("[tabindex]"))?.focus({ preventScroll: true });
  return element;
}

const drawnFrom = new WeakMap();

/** As `fill`, but only if `data` has changed, so that what the reader has scrolled, selected or opened stays. */
export function refill(element, data, draw) {
  const text = JSON.stringify(data);
  if (drawnFrom.get(element) === text) return;
  drawnFrom.set(element, text);
  fill(element, draw());
}

export const button = (selector, label, onclick, more = {}) =>
  h(`button${selector}`, { type: "button", onclick, "data-key": typeof label === "string" && label, ...more }, label);

export const field = (label, control, hint) => h("label.field", h("span", label), control, hint && h("small", hint));

export const numberInput = (name, more) => h("input", { name, type: "number", inputmode: "numeric", min: 1, ...more });

export const box = (name, label, checked) => h("label.check", h("input", { type: "checkbox", name, checked }), label);

export const select = (name, options, chosen) =>
  h("select", { name }, options.map(([value, label]) => h("option", { value, selected: value === chosen }, label)));

export const panel = (title, ...children) => h("section.panel", title && h("h2", title), children);

/** Columns are [heading, class]. It scrolls sideways by itself on a narrow screen. */
export function table(label, columns, rows) {
  const head = columns.map(([heading, kind]) => h("th", { scope: "col", class: kind }, heading));
  const body = rows.map((cells) => h("tr", cells.map((cell, n) => h("td", { class: columns[n][1] }, cell))));
  const scroller = { tabindex: 0, role: "group", "aria-label": label, "data-key": `table ${label}` };
  return h(".scroller", scroller, h("table", h("thead", h("tr", head)), h("tbody", body)));
}

export function save(name, content) {
  const link = h("a", { download: name, href: URL.createObjectURL(new Blob([content])) });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

export const fragment = () => new URLSearchParams(location.hash.slice(1));

export function setFragment(changes) {
  const values = fragment();
  for (const [key, value] of Object.entries(changes)) value == null ? values.delete(key) : values.set(key, value);
  history.replaceState(null, "", `${location.pathname}${location.search}${values.size ? "#" : ""}${values}`);
}

export const isCalm = () => matchMedia("(prefers-reduced-motion: reduce)").matches;
