"""The reasons for throws and moves, and the throws and the card that a turn's payments depend on."""

from collections.abc import Sequence

from rentier.rules import events as ev
from rentier.rules.edition import Card
from rentier.rules.mechanics.speed_die import FACES
from rentier.rules.state import State
from rentier.rules.wording import UNEXPLAINED, Why
from rentier.text.words import spelled

_RELEASES = {"fine": 18, "card": 18, "doubles": 19}
_MOVING_CARDS: dict[str, Why] = dict.fromkeys(
    ("advance", "back", "nearest_station", "nearest_utility"), ("as the card says", 15)
)
_MOVING_CARDS |= dict.fromkeys(("up_to", "step_or_draw", "free_square"), ("as the card allows", 54))
_MOVING_CARDS |= {"forward": ("as the card says", "E11"), "anywhere": ("as the card allows", "E11")}


class MoveExplainer:
    """Give `of` every event, each before it is applied to `state`."""

    def __init__(self, state: State) -> None:
        self.throw = self.fresh_throw = 0
        self.card: Card | None = None  # one that the throw in hand has drawn
        self.state = state
        self._white: Sequence[int] = ()
        self._doubles = 0
        self._is_for_rent = self._tycoon_is_due = self._is_on_the_bus = False
        self._next_move: Why | None = None

    def of(self, event: ev.Event) -> Why | None:
        state, edition = self.state, self.state.edition
        match event:
            case ev.TurnBegan():
                self._doubles, self.card, self._tycoon_is_due = 0, None, False
                # Only a seat card moves a player who has not thrown.
                self._next_move = "their card lets them pick a street, in place of a throw", 55
                return "", 2
            case ev.Thrown(_, dice, "speed"):
                return self._of_the_speed_die(FACES[dice[0] - 1])
            case ev.Thrown(seat, dice, "opening" | "move" | "jail" | "rent" as purpose):
                return self._of_a_throw(seat, dice, purpose)
            case ev.CardDrawn(seat, card):
                return self._of_a_card(seat, state.board.cards[card])
            case ev.CardPlayed(_, card) if state.board.cards[card].effect != "cancel":
                self.card = state.board.cards[card]
                self._next_move = _MOVING_CARDS.get(self.card.effect)
            case ev.Moved(seat, square):
                return self._of_a_move(seat, square)
            case ev.Jailed(_, "doubles"):
                return f"{spelled(edition.doubles_to_jail, 'double')} came in one turn", 17
            case ev.Jailed():
                return "no salary is paid on the way", 17
            case ev.StayedInJail(seat):
                return f"miss {state.players[seat].jail_throws + 1} of {edition.jail_throws}", 19
            case ev.Freed(seat, cause):
                return "", 19 if state.players[seat].jail_throws >= edition.jail_throws else _RELEASES[cause]
        return None

    def _of_a_throw(self, seat: int, dice: Sequence[int], purpose: ev.Purpose) -> Why:
        self._is_for_rent = purpose == "rent"
        if purpose in ("opening", "rent"):
            self.fresh_throw = sum(dice)
            return ("the best total starts", 2) if purpose == "opening" else ("the card asks for a fresh throw", 15)
        self._white, self.throw, self.card, self._tycoon_is_due = dice, sum(dice), None, False
        self._next_move = f"{spelled(self.throw, 'square')} on", 3
        double = len(set(dice)) == 1 < len(dice)
        if purpose == "jail":
            return "a double frees a prisoner, and earns no other throw" if double else "", 19
        self._doubles += double
        if not double or self._doubles >= self.state.edition.doubles_to_jail:
            return "", 3
        may_match = self.state.options.speed_die and self.state.players[seat].lapped and str(dice[0]) in FACES
        return "a double, so another throw follows" + " unless the speed die matches it" * may_match, 3

    def _of_the_speed_die(self, face: str) -> Why:
        number = int(face) if face.isdigit() else 0
        if self._is_for_rent:
            self.fresh_throw += number
            return f"it adds {number or 'nothing'} to the throw for the rent", 42
        self.throw += number
        if set(self._white) == {number}:
            self._next_move = "the square that they chose for three equal dice", 42
            return "three equal dice go to any square, and earn no other throw", 42
        if self._doubles >= self.state.edition.doubles_to_jail:
            return "it does not count after that double", 42
        if face == "bus":
            self._next_move, self._is_on_the_bus = None, True
            return "they may move by either white die, or by both", 42
        self._next_move, self._tycoon_is_due = (f"{spelled(self.throw, 'square')} on", 42), face == "tycoon"
        return "it adds to the move" if number else "they move by the white dice, and then go on to another deed", 42

    def _of_a_card(self, seat: int, card: Card) -> Why:
        self.card, self._next_move = card, _MOVING_CARDS.get(card.effect)
        square = self.state.board.squares[self.state.players[seat].at]
        if square.kind == "street" and self.state.edition.street_deck:
            return f"the first visitor to {square.name} draws a card", 57
        return "", 14

    def _of_a_move(self, seat: int, square: int) -> Why:
        state = self.state
        why, self._next_move = self._next_move, None
        if why:
            return why
        if state.board.squares[state.players[seat].at].kind == "advance" and isinstance(
            state.last_event, ev.Moved | ev.Paid
        ):
            return UNEXPLAINED
        if self._tycoon_is_due:
            self.card = None
            deed = "that the bank holds" if state.owner[square] == ev.BANK else "where rent is due"
            return f"the tycoon leads on to the next deed {deed}", 42
        if not self._is_on_the_bus:
            return UNEXPLAINED
        at, self._is_on_the_bus = state.players[seat].at, False
        steps = max((n for n in (*self._white, self.throw) if (at + n) % state.board.size == square), default=0)
        return f"{spelled(steps, 'square')} on, as they chose for the bus", 42
