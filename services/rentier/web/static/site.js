// What all served pages share: the bar at the top, messages, dialogs and tabs.

import { Refusal } from "./api.js";
import { button, fill, fragment, h, setFragment } from "./dom.js";
import { noteRemoval } from "./press-guard.js";

export const main = document.getElementById("main");
export const idInPath = () => decodeURIComponent(location.pathname.split("/")[2] ?? "");

const links = h("nav", { "aria-label": "Related pages" });
const toast = h(".toast", { role: "status" });
const outage = h(".outage", { role: "status", hidden: true }, "The server is out of reach. Nothing is lost, and this page keeps trying.");
const skip = h("a.skip", { href: "#main", onclick: (event) => (event.preventDefault(), main.focus()) }, "Skip to the content");
main.before(h("header.bar", skip, h("a.brand", { href: "/" }, h("img", { src: "/static/icon.svg", alt: "" }), "rentier"), links));
main.after(h("aside", { "aria-label": "Messages" }, outage, toast));

let outageTimer = 0;
addEventListener("connection", ({ detail: isWell }) => {
  if (isWell) (clearTimeout(outageTimer), (outageTimer = 0), (outage.hidden = true));
  else outageTimer ||= setTimeout(() => (outage.hidden = false), 800);
});

export function setTitle(title, ...related) {
  document.title = title ? `${title} · rentier` : "rentier";
  fill(links, related.filter(Boolean).map(([label, href]) => h("a", { href, "data-key": href }, label)));
}

let fading = 0;
export function tell(text, isBad = false) {
  fill(toast, text ? h("p", { class: isBad && "bad" }, text) : null);
  clearTimeout(fading);
  fading = setTimeout(() => fill(toast), isBad ? 9000 : 4000);
}

addEventListener("unhandledrejection", (event) => {
  if (!(event.reason instanceof Refusal)) return;
  event.preventDefault();
  tell(event.reason.message, true);
});

export function showError(title, text) {
  setTitle(title);
  fill(main, h(".narrow", h("h1", title), h("p.lead", text), h("a.button", { href: "/" }, "To the front page")));
}

/** Runs a page. If the server refuses it, the page says why. */
export async function run(page) {
  try {
    await page();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    showError({ 401: "This needs a link that works", 403: "This is not open to you", 404: "Not found" }[error.status] ?? "That did not work", error.message);
  }
}

/** `submit` gets the values by name. A refusal is shown in the form, which keeps what was typed. */
export function form(submit, ...children) {
  const trouble = h("p.trouble", { role: "alert" });
  const onsubmit = async (event) => {
    event.preventDefault();
    if (element.ariaBusy) return;
    [element.ariaBusy, trouble.textContent] = ["true", ""];
    try {
      await submit(Object.fromEntries(new FormData(element, event.submitter)));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (element.checkVisibility()) trouble.textContent = error.message;
      else tell(error.message, true);
    } finally {
      element.ariaBusy = null;
    }
  };
  const element = h("form", { onsubmit }, children, trouble);
  return element;
}

export function dialog(title, ...children) {
  const opener = document.activeElement?.dataset.key;
  const onclose = () => {
    element.remove();
    if (document.activeElement !== document.body) return;
    (main.querySelector(`[data-key="${CSS.escape(opener)}"]`) ?? main.querySelector(".decision h2") ?? main).focus({ preventScroll: true });
  };
  const element = h("dialog", { "aria-labelledby": "dialog-title", onclose }, h("h2", { id: "dialog-title" }, title), children);
  document.body.append(element);
  element.showModal();
  return element;
}

export const closer = (label = "Close") => button("", label, (event) => event.currentTarget.closest("dialog").close());

/** It aborts when the dialog closes. */
export function whileOpen(element) {
  const open = new AbortController();
  element.addEventListener("close", () => open.abort());
  return open.signal;
}

/** For a dialog's button: makes a change, and has `show` draw the dialog again. A second press must not undo the first. */
export const changeAndShow = (change, show) => async ({ currentTarget: pressed }) => {
  const box = pressed.closest("dialog");
  pressed.disabled = true;
  await change(whileOpen(box)).finally(() => (pressed.disabled = false));
  if (!box.open) return;
  box.close();
  await show();
};

/** For a dialog that closes by itself, when the person may be about to press one of its buttons. */
export function finish(element) {
  noteRemoval(element);
  element.close();
}

/** A form in a dialog, which closes once `submit` has succeeded. `submit` also gets a signal, which aborts if the dialog is left. */
export function ask(title, verb, submit, ...fields) {
  const buttons = h(".row.last", closer("Back"), h("button.primary", verb));
  const element = dialog(title, form(async (values) => (await submit(values, signal), finish(element)), fields, buttons));
  const signal = whileOpen(element);
  return element;
}

export function copyable(label, text) {
  const input = h("input", { readonly: true, value: text, "aria-label": label, onfocus: () => input.select() });
  const copy = async () => {
    input.select();
    // The clipboard is there only on https and on loopback.
    await (navigator.clipboard?.writeText(text) ?? document.execCommand("copy"));
    tell("Copied.");
  };
  return h(".copyable", input, button("", "Copy", copy));
}

/** For each name, `pages` has a `label` and an `element`, and may have `refresh` and `isThere`. The address names the one that is open. */
export function tabs(pages) {
  const [list, body] = [h(".tabs", { role: "tablist" }), h("div", { role: "tabpanel" })];
  let open = null;
  const names = () => Object.keys(pages).filter((name) => pages[name].isThere?.() ?? true);
  const onkeydown = (event) => {
    const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (!by) return;
    choose(names().at((names().indexOf(open) + by) % names().length));
    list.querySelector("[aria-selected=true]").focus();
  };
  const choose = (name) => (setFragment({ tab: name }), refresh());
  const refresh = () => {
    const wanted = names().includes(fragment().get("tab")) ? fragment().get("tab") : names()[0];
    if (open !== wanted) fill(body, pages[(open = wanted)].element);
    body.ariaLabel = pages[open].label;
    const tab = (name) =>
      button("", pages[name].label, () => choose(name), { role: "tab", "aria-selected": String(name === open), tabindex: name === open ? 0 : -1, onkeydown });
    fill(list, names().map(tab));
    return pages[open].refresh?.();
  };
  addEventListener("hashchange", refresh);
  return { element: [list, body], refresh };
}
