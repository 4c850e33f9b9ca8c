// The host's receipts for this browser's moves, in its latest games.

import { button, save } from "./dom.js";
import { recall, remember } from "./keyring.js";

const MOST_GAMES = 8;

export function keepReceipt(game, hex) {
  const games = [game, ...recall("receipts", []).filter((each) => each !== game)];
  for (const old of games.splice(MOST_GAMES)) remember(`receipts ${old}`, "");
  remember("receipts", games);
  const line = btoa(hex.replace(/../g, (pair) => String.fromCharCode(parseInt(pair, 16))));
  remember(`receipts ${game}`, `${recall(`receipts ${game}`, "")}${line}\n`);
}

export const receiptsButton = (game) =>
  button("", "Download my receipts", () => save(`${game}.receipts`, recall(`receipts ${game}`, "")), { title: "For rentier audit --receipts" });
