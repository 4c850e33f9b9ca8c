"""The kinds of notice, and their wording. The package's docstring says how to add one."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from rentier.errors import InputError
from rentier.records.mapping import enum_numbers
from rentier.reports.story.lapses import lapse_in_words
from rentier.reports.story.money import Money
from rentier.rules.assembly import all_mechanics
from rentier.text.words import counted, listed, ordinal
from rentier.v1 import game_pb2
from rentier.v1.game_pb2 import GameRecord, Lapse
from rentier.v1.tournament_pb2 import Placed, TableSeated

# This order sorts the notices of one millisecond. A kind is stored as its index, so a new kind goes last.
KINDS = (
    "announcement",
    "paused",
    "resumed",
    "withdrawn",
    "disqualified",
    "protest_made",
    "table_replayed",
    "table_ruled",
    "result_corrected",
    "protest_answered",
    "bye",
    "round_paired",
    "game_began",
    "default_played",
    "offer_received",
    "your_turn",
    "outbid",
    "game_over",
    "result",
    "called_off",
    "fined",
)
# There are hundreds of these in a game, and each is stale within a move.
PROMPT_KINDS = ("offer_received", "your_turn", "outbid")
# A notice's place is its record's offset, shifted left, plus its number among that record's notices. One record may
# lead to a notice for every entrant.
_NUMBER_BITS = 20

_DECISIONS: dict[int, str] = {
    game_pb2.DECISION_KIND_ROLL: "It is your turn to roll.",
    game_pb2.DECISION_KIND_BUY: "It is your turn to buy or decline.",
    game_pb2.DECISION_KIND_AUCTION: "An auction has opened, and it is your turn to bid or pass.",
    game_pb2.DECISION_KIND_PLACE: "It is your turn to place the building that you won.",
    game_pb2.DECISION_KIND_DEBT: "It is your turn to settle a debt.",
    game_pb2.DECISION_KIND_OFFER: "It is your turn to answer an offer.",
    game_pb2.DECISION_KIND_MORTGAGES: "It is your turn to redeem or keep the mortgages that you took over.",
} | {
    enum_numbers(game_pb2.DecisionKind.DESCRIPTOR)[waiting]: f"It is your turn {decision.awaited}."
    for waiting, decision in all_mechanics().decisions.items()
}


class Recipient(NamedTuple):
    id: str
    name: str


EVERYBODY = Recipient("", "")
"""All who have entered by then. Such a notice is stored once, however many they are."""


class Message(NamedTuple):
    """A notice as it is worded, before it has a time and an id."""

    to: Recipient
    kind: str
    text: str
    deadline_ms: int = 0


class RecordMessages(NamedTuple):
    """The messages that one record of the log leads to, and where that record is."""

    offset: int
    time_ms: int
    messages: Sequence[Message]
    tournament_id: str
    game_id: str = ""
    seq: int | None = None
    turn_is_over: bool = False  # its `your_turn` notices then take up their places, and are not stored
    first_number: int = 0  # of its first message, among the record's places


def place_of(offset: int) -> int:
    """The place of a record's first notice."""
    return offset << _NUMBER_BITS


def numbers_of(kinds: Iterable[str]) -> list[int]:
    try:
        return sorted({KINDS.index(kind) for kind in kinds})
    except ValueError:
        raise InputError(f"The kinds of notice are {listed(KINDS)}.", "UNKNOWN_KIND") from None


def of_seating(seated: TableSeated, lone: bool) -> Iterator[Message]:
    players, table = [Recipient(seat.player_id, seat.name) for seat in seated.seats], seated.table
    again = " again" if table.attempt > 1 else ""
    rotation = f", for game {table.rotation} of {len(players)}" if table.rotation else ""
    for player in players:
        if player.id in seated.removed:
            continue
        rivals = listed([other.name for other in players if other != player])
        if lone:
            yield Message(player, "game_began", f"Your game with {rivals} has begun.")
        else:
            text = f"In round {table.round} you sit{again} at table {table.table} with {rivals}{rotation}."
            yield Message(player, "round_paired", text)


def of_bye(player: Recipient) -> Message:
    return Message(player, "bye", "You have a bye, and so no table, in this round.")


def of_waiting(player: Recipient, kind: game_pb2.DecisionKind, deadline_ms: int) -> Message:
    return Message(player, "your_turn", _DECISIONS.get(kind, "It is your turn."), deadline_ms)


def of_offer(taker: Recipient, maker: Recipient, deadline_ms: int) -> Message:
    return Message(taker, "offer_received", f"{maker.name} has made you an offer.", deadline_ms)


def of_higher_bid(beaten: Recipient, bidder: Recipient, amount: str) -> Message:
    return Message(beaten, "outbid", f"{bidder.name} has outbid you, with {amount}.")


def of_lapse(lapse: Lapse, seq: int, player: Recipient) -> Message:
    return Message(player, "default_played", f"{lapse_in_words(player.name, lapse)}, first at record {seq}.")


def of_closing(
    record: GameRecord, players: Sequence[Recipient], absent: Sequence[int], money: Money, defaults: Sequence[int]
) -> Iterator[Message]:
    if reason := record.closing.halt_reason:
        for player in players:
            yield Message(player, "game_over", f"Your game was halted: {reason}")
        return
    ended = record.events[-1].game_ended
    scorers = [seat for seat in ended.ranking if seat not in absent]
    for seat, worth in zip(ended.ranking, ended.worth, strict=True):
        if seat in absent:
            text = "Your game is over. You score nothing, as you never came or were taken out."
        else:
            text = f"You came {ordinal(scorers.index(seat) + 1)} of {len(players)}, worth {money.exact(worth)}."
        if defaults[seat]:
            text += f" The default was played for you {counted(defaults[seat], 'time')}."
        yield Message(players[seat], "game_over", text)


def of_placing(placed: Placed, player: Recipient) -> Message:
    points = counted(placed.points, "point")
    return Message(player, "result", f"You finished the tournament {ordinal(placed.rank)}, with {points}.")


def of_calling_off(reason: str, lone: bool, player: Recipient) -> Message:
    what = "game" if lone else "tournament"
    return Message(player, "called_off", with_reason(f"The {what} was called off", reason))


def with_reason(clause: str, reason: str) -> str:
    """The reason follows a colon, since a person wrote it and it need not be a clause."""
    reason = reason.strip()
    return f"{clause}: {reason}{'' if reason[-1] in '.?!' else '.'}" if reason else f"{clause}."
