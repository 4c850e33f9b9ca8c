// The decision `choose`: a question for each topic, and a button for each square.

import { button, h } from "./dom.js";
import { deedName, who } from "./marks.js";
import { money } from "./money.js";
import { pieceName } from "./rules.js";
import { counted } from "./words.js";

// These pick a deed, and the others a place to go.
const OF_DEEDS = ["free_house", "swap_take", "swap_give"];
const MOST_UNSCROLLED = 5;

export function choiceQuestion(game) {
  const { edition, frame } = game;
  const { topic, taken } = frame.choice;
  const [title, text] = {
    bus: ["Where does the bus stop?", "Move by either white die, or by both."],
    triple: ["Three of a kind: where to?", "Go forwards to any square."],
    up_to: ["How far?", "The card takes you forwards as far as you like, up to the last of these."],
    step_or_draw: ["One step, or another card?", "Move on by one square, or stay and draw again."],
    free_square: ["Which square is your present?", "A deed of the bank's is yours for nothing, and a rival's costs its rent."],
    seat_card: ["Which street will you buy?", "Your card takes you there in place of a throw."],
    free_house: [`Where does the free ${pieceName(edition, "house")} go?`, "It costs nothing."],
    swap_take: ["Which deed do you take?", "You give one of your own for it."],
    swap_give: ["Which deed do you give?", topic === "swap_give" && [who(game, frame.deeds[taken].owner), " gets it for ", deedName(edition, taken), "."]],
  }[topic];
  return [title, [text, " ", h("span.muted", "Choose here, or a marked square on the board.")]];
}

function prospect(game, seat, number) {
  const { edition, frame } = game;
  const [square, deed, { topic }] = [edition.squares[number], frame.deeds[number], frame.choice];
  if (OF_DEEDS.includes(topic)) return topic === "swap_take" ? who(game, deed.owner) : `rent ${money(edition, deed.rent)}`;
  if (deed) return deed.owner === seat ? "yours" : deed.rent ? `rent ${money(edition, deed.rent)}` : "no rent";
  if (square.price) return topic === "free_square" ? "free" : `for sale at ${money(edition, square.price)}`;
  return square.tax ? `costs ${money(edition, square.tax)}` : "";
}

export function choiceButtons(game, seat) {
  const { edition, frame } = game;
  const { topic, squares, default: usual } = frame.choice;
  const size = edition.squares.length;
  const ahead = (number) => (number - frame.players[seat.number].at + size) % size || size;
  const isAMove = !OF_DEEDS.includes(topic);
  const one = (square) => {
    const facts = [isAMove && counted(ahead(square), "step"), prospect(game, seat.number, square)].filter(Boolean);
    const label = [deedName(edition, square), h("small", facts.map((fact, n) => [n > 0 && " · ", fact]))];
    return button(square === usual ? ".primary" : "", label, () => seat.send({ choose: { square } }), { "data-key": `choose ${topic} ${square}` });
  };
  const inOrder = isAMove ? squares.toSorted((one, other) => ahead(one) - ahead(other)) : squares;
  // In a list that scrolls, the usual answer has the focus and so must be in sight.
  const shown = squares.length > MOST_UNSCROLLED ? [usual, ...inOrder.filter((each) => each !== usual)] : inOrder;
  return h(".choices", shown.map(one));
}

/** For a click on the board. It counts only while the player is asked to choose that square. */
export function pickSquare(game, seat, square) {
  const { prompt } = game.isAtEnd ? seat.at(game.frame) : {};
  if (prompt?.kind === "choose" && game.frame.choice.squares.includes(square)) seat.send({ choose: { square } });
}
