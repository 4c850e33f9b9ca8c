"""Plays a log's commands again, and checks each record against what the rules make of them."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import zip_longest

from rentier.records import codec
from rentier.records.chain import Fault, check_chain, is_seal, parse
from rentier.records.orders import OrdersInForce
from rentier.records.restores import backup_time_of
from rentier.rules import engine
from rentier.rules import events as ev
from rentier.rules.assembly import RULES_REVISION, RULES_VERSION, new_state
from rentier.rules.bidding import Bidding
from rentier.rules.chance import Chance, ScriptedChance
from rentier.rules.commands import HOST, VERBS, Bid, Claim, CloseAuction, Command, Pass, TimeUp
from rentier.rules.defaults import default_command
from rentier.rules.narrator import Narrator
from rentier.rules.refusals import Refusal
from rentier.rules.state import State
from rentier.text.words import counted
from rentier.v1.game_pb2 import (
    CAUSE_NO_SHOW,
    CAUSE_REMOVED,
    CONTROL_OUTSIDE,
    REMARK_KIND_ARRIVED,
    Decision,
    GameOpening,
    GameRecord,
)


def read_records(entries: Sequence[bytes]) -> tuple[list[GameRecord], bool]:
    """The records of a game whose chain is whole, without the seal, and whether there is one."""
    if not entries:
        raise Fault(0, "the log holds no records")
    sealed = check_chain(entries, parse(GameRecord, 0, entries[0]).opening.host_key)
    stored = entries[:-1] if is_seal(entries[-1]) else entries
    records = [parse(GameRecord, seq, entry) for seq, entry in enumerate(stored)]
    if not records or not records[0].HasField("opening"):
        raise Fault(0, "it is not the opening of a game")
    opening = records[0].opening
    if opening.format_version < codec.FORMAT_VERSION:
        raise Fault(0, f"it is written in format {opening.format_version}, from before the first release")
    if is_too_new(opening) or not opening.rules_version:
        revision = f" (revision {opening.rules_revision})" if opening.rules_revision else ""
        versions = f"format {opening.format_version} and rules {opening.rules_version}{revision}"
        raise Fault(0, f"it is written in {versions}, which need a newer rentier")
    with _at(0):
        state_from(opening)
    return records, sealed


def events_of(record: GameRecord) -> list[ev.Event]:
    with _at(record.seq):
        return [codec.read_event(event) for event in record.events]


def state_from(opening: GameOpening) -> State:
    names = [seat.name for seat in opening.seats]
    edition, options = codec.read_edition(opening.edition), codec.read_options(opening.options)
    return new_state(names, edition, options, opening.rules_revision)


def is_too_new(opening: GameOpening) -> bool:
    return (
        opening.format_version > codec.FORMAT_VERSION
        or opening.rules_version > RULES_VERSION
        or opening.rules_revision > RULES_REVISION
    )


def starter_of(opening: GameOpening) -> int | None:
    """None if the players throw for the start."""
    return 0 if opening.table.first_seat_starts else None


@contextmanager
def _at(seq: int) -> Iterator[None]:
    try:
        yield
    except (ValueError, RecursionError) as error:
        raise _fault(seq, error) from None


def _fault(seq: int, error: Exception) -> Fault:
    if isinstance(error, RecursionError):
        return Fault(seq, "the edition's cards send a player round for ever")
    return Fault(seq, str(error).removesuffix("."))


class Replay:
    """Give `apply` every record in order, the first included.

    Without `chance` the dice and cards are taken on trust from the records, as they must be until the secret is out.
    """

    def __init__(self, opening: GameOpening, chance: Chance | None = None) -> None:
        with _at(0):
            self.state = state_from(opening)
        self._chance = chance
        self._closed = False
        self._began_ms = 0
        self._timed = opening.HasField("clock")
        self._outside = {n for n, seat in enumerate(opening.seats) if self._timed and seat.control == CONTROL_OUTSIDE}
        self._unseen = set(self._outside)
        self._orders = OrdersInForce()
        self.narrator = Narrator([seat.name for seat in opening.seats], self.state.edition)

    def apply(self, record: GameRecord) -> tuple[Command | None, list[ev.Event]]:
        """Returns the record's command and events, or raises a `Fault`."""
        if self._closed or record.HasField("opening") != (record.seq == 0):
            raise Fault(record.seq, "it comes after the game's last record, or opens the game again")
        self._closed = record.HasField("closing")
        for lapse in record.lapses:
            is_its_own = record.seq and lapse.seat == record.seat and record.command.HasField("resign")
            if lapse.cause in (CAUSE_NO_SHOW, CAUSE_REMOVED) and not is_its_own:
                raise Fault(
                    record.seq, f"it marks {self.narrator.who(lapse.seat)} as absent, but is not their resignation"
                )
        if self._unseen:
            self._unseen -= {remark.seat for remark in record.remarks if remark.kind == REMARK_KIND_ARRIVED}
        if record.closing.halt_reason and record.seq:
            if record.HasField("command") or record.events:
                raise Fault(record.seq, "it halts the game, and yet holds a move")
            return None, []
        if record.seq and not record.HasField("command") and (self._timed or backup_time_of(record) is not None):
            if record.events or record.lapses:
                raise Fault(record.seq, "it has no command, and yet says that something happened in the game")
            self._note_orders(record)
            self._check_what_follows(record)
            return None, []
        try:
            chance = self._chance or _as_logged(record)
            if record.seq == 0:
                self._began_ms = record.time_ms
                command, events = None, engine.start(self.state, chance, starter_of(record.opening))
            else:
                command = codec.read_command(record.command)
                events = self._decide(record, command, chance)
            if not codec.are_stored_as(events, record.events) and (logged := events_of(record)) != events:
                raise Fault(record.seq, self._difference(logged, events))
        except (ValueError, RecursionError) as error:
            raise _fault(record.seq, error) from None
        self._check_what_follows(record)
        return command, events

    def _note_orders(self, record: GameRecord) -> None:
        if record.HasField("orders_given") and record.orders_given.seat not in self._outside:
            raise Fault(record.seq, "it holds standing orders that are no outside player's")
        with _at(record.seq):
            self._orders.note(record)

    def _check_order(self, record: GameRecord, command: Command) -> None:
        state, seat = self.state, record.seat
        if isinstance(command, Claim):
            ordered = self._orders.claim(state, seat)
        else:
            ordered = self._orders.answer(state, seat) if seat == state.actor else None
        if command != ordered:
            raise Fault(record.seq, "it is marked as played by standing orders, but the seat had none that play it")

    def _decide(self, record: GameRecord, command: Command, chance: Chance) -> list[ev.Event]:
        state = self.state
        if record.seat != HOST and isinstance(command, Bid | Pass) and state.waiting == "auction":
            raise Fault(record.seq, "it holds a lone answer, where a log enters them all at the auction's close")
        minutes = state.options.minutes or 0
        if isinstance(command, TimeUp) and record.time_ms - self._began_ms < minutes * 60_000:
            raise Fault(record.seq, f"it calls time before the game's {counted(minutes, 'minute')} had passed")
        if record.by_order:
            self._check_order(record, command)
        if record.lapses:
            self._check_lapses(record, command)
        if state.auction and isinstance(command, CloseAuction) and (unheard := _unheard(state.auction, command)):
            raise Fault(record.seq, f"it closes the auction with no bid or pass from {self.narrator.who(unheard[0])}")
        try:
            return engine.decide(state, record.seat, command, chance)
        except Refusal as refusal:
            who = "the host" if record.seat == HOST else self.narrator.who(record.seat)
            raise Fault(record.seq, f'the rules refuse {VERBS[type(command)]} from {who}: "{refusal}"') from None

    def _check_lapses(self, record: GameRecord, command: Command) -> None:
        state = self.state
        causes = [lapse.cause for lapse in record.lapses if lapse.seat == record.seat]
        if CAUSE_NO_SHOW in causes and record.seat not in self._unseen:
            raise Fault(record.seq, "it is marked as a forfeit, but is no resignation of a player who never came")
        is_a_forfeit = CAUSE_NO_SHOW in causes or CAUSE_REMOVED in causes
        if causes and not is_a_forfeit and (record.seat != state.actor or command != default_command(state)):
            raise Fault(record.seq, "it is marked as a default, but holds another move")
        if isinstance(command, CloseAuction):
            last_words = {answer.seat: answer.amount for answer in command.answers}
            if any(last_words.get(lapse.seat) is not None for lapse in record.lapses):
                raise Fault(record.seq, "a bidder is marked as taking the default, but has bid")

    def _difference(self, logged: list[ev.Event], ruled: list[ev.Event]) -> str:
        found, due = next(pair for pair in zip_longest(logged, ruled) if pair[0] != pair[1])
        said, meant = ("nothing more" if event is None else f"[{self.narrator.tell(event)}]" for event in (found, due))
        if said == meant:
            said, meant = repr(found), repr(due)
        lucky = type(found) is type(due) and isinstance(due, ev.Thrown | ev.CardDrawn | ev.Dealt)
        return f"it says {said} where {'the dice secret gives' if lucky else 'the rules give'} {meant}"

    def _check_what_follows(self, record: GameRecord) -> None:
        state, logged = self.state, record.waiting
        due = codec.decision_message(state.waiting, state.actor)
        if logged != due and _without_deadline(logged) != _without_deadline(due):
            raise Fault(record.seq, "it does not name the decision that the game waits for")
        if self._closed != (state.outcome is not None):
            raise Fault(record.seq, "it must close the log when the game is over, and only then")


def _unheard(bidding: Bidding, close: CloseAuction) -> list[int]:
    """The rules let an auction be closed at any time, but a host waits for everybody, or logs their default."""
    trial = bidding.copy()
    for answer in close.answers:
        if trial.refusal(answer):
            return []  # the rules will say why
        trial.take(answer)
    return trial.awaited()


def _without_deadline(decision: Decision) -> tuple[int, int, bool]:
    return decision.kind, decision.seat, decision.HasField("seat")


def _as_logged(record: GameRecord) -> Chance:
    return ScriptedChance(
        [event.thrown.dice for event in record.events if event.HasField("thrown")],
        [event.card_drawn.card for event in record.events if event.HasField("card_drawn")],
        [event.dealt.square for event in record.events if event.HasField("dealt")],
    )
