// The bank's statement, and the audit's verdict.

import { button, field, fill, h, named, panel, select, table } from "./dom.js";
import { icon, who } from "./icons.js";
import { change } from "./money.js";
import { counted, sentence } from "./words.js";

const LINES = 12;

export function statementPanels(game, { accounts, lines, certified, refusal }) {
  const columns = [["Account"], ...["Start", "In", "Out", "Cash"].map((heading) => [heading, "number"])];
  const rows = accounts.map((each) => [who(game, each.account), ...[each.opening, each.received, each.paid, each.closing].map((sum) => game.money(sum))]);
  const whose = select("account", game.names.map((name, seat) => [seat, name]));
  const payments = h("div");
  let most = LINES;
  const draw = () => {
    const seat = Number(whose.value);
    const own = lines.filter((line) => line.payer_account === seat || line.payee_account === seat);
    const row = (line) => {
      const pays = line.payer_account === seat;
      return [
        h("a", { href: `#at=${line.seq}`, onclick: () => scrollTo(0, 0) }, String(line.seq)),
        [pays ? "to " : "from ", named(pays ? line.payee : line.payer), " ", line.detail],
        change(game.edition, pays ? -line.amount : line.amount),
        game.money(pays ? line.payer_balance : line.payee_balance),
      ];
    };
    const all = () => ((most = Infinity), draw(), payments.firstChild.focus());
    fill(
      payments,
      table("Payments", [["Record"], ["Payment"], ["Amount", "number"], ["Cash", "number"]], own.slice(0, most).map(row)),
      own.length > most && button(".quiet", `All ${counted(own.length, "payment")}`, all),
    );
  };
  whose.onchange = draw;
  draw();
  const verdict = refusal ? sentence(`the bank refuses to certify this game: ${refusal}`) : certified && "The bank has certified these books.";
  return [
    panel("The bank's statement", verdict && h("p.muted", verdict), table("Accounts", columns, rows)),
    panel("Payments", field("Whose", whose), payments),
  ];
}

export function verdictPanel(report, ...downloads) {
  const [state, headline, detail] =
    report.reason ? ["bad", "This game fails its audit", sentence(`at record ${report.seq}: ${report.reason}`)]
    : report.finished ? ["good", "This game passes its audit", `Chain, seal, dice, rules and books hold in ${counted(report.records, "record")}.`]
    : ["good", "It holds so far", `Chain, rules and books hold in the first ${counted(report.records, "record")}.`];
  return panel(
    "The audit",
    h(`.verdict.${state}`, icon(state), h("div", h("b", headline), h("p", detail))),
    report.notes.map((note) => h("p.muted", note)),
    report.finished && h("p.muted", "Sealed by the host key ", h("code", report.host_key)),
    h("p.muted", "This verdict came with the page. To trust nobody, download the log and run ", h("code", "rentier audit"), " on it."),
    h(".row", downloads),
  );
}
