// The host's receipts for this browser's moves. They are in IndexedDB, since localStorage has room for only a few games.

import { DATABASE, recall } from "./credentials.js";
import { button, save } from "./dom.js";
import { tell } from "./site.js";

/** Those that the browser would not store. They last as long as the page. */
const unstored = [];
let opening = null;

const settled = (request) => new Promise((resolve, reject) => Object.assign(request, { onsuccess: () => resolve(request.result), onerror: () => reject(request.error) }));

async function open() {
  const request = indexedDB.open(DATABASE);
  request.onupgradeneeded = () => request.result.createObjectStore("receipts", { autoIncrement: true }).createIndex("game", "game");
  const database = await settled(request);
  database.onversionchange = () => (database.close(), (opening = null));
  return database;
}

const receipts = async (mode) => (await (opening ??= open())).transaction("receipts", mode).objectStore("receipts");

export async function keepReceipt(game, hex) {
  const receipt = { game, line: btoa(hex.replace(/../g, (pair) => String.fromCharCode(parseInt(pair, 16)))) };
  try {
    const store = await receipts("readwrite");
    store.add(receipt);
    await new Promise((oncomplete, onabort) => Object.assign(store.transaction, { oncomplete, onabort }));
  } catch {
    if (unstored.push(receipt) === 1) tell("This browser will not store your receipts. Download them before you leave this page.", true);
  }
}

/** As the text of a file. */
export async function receiptsOf(game) {
  const stored = await receipts("readonly").then((store) => settled(store.index("game").getAll(game))).catch(() => []);
  const lines = [...stored, ...unstored.filter((each) => each.game === game)].map(({ line }) => `${line}\n`);
  // The previous release kept them in localStorage.
  return recall(`receipts ${game}`, "") + lines.join("");
}

export const receiptsButton = (game) =>
  button("", "Download my receipts", async () => save(`${game}.receipts`, await receiptsOf(game)), { title: "For rentier audit --receipts" });
