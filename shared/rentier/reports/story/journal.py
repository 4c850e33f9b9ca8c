"""A game's journal, picked out of its records and put in words."""

from collections.abc import Iterator, Mapping, Sequence

from rentier.records.mapping import enum_words
from rentier.reports.story.lapses import lapse_in_words
from rentier.text.words import listed
from rentier.v1 import game_pb2
from rentier.v1.game_pb2 import DecisionKind, GameRecord, Remark, StandingOrders
from rentier.v1.watch_pb2 import JournalLine


def journal_of(records: Sequence[GameRecord]) -> Iterator[JournalLine]:
    names = dict(enumerate(seat.name for seat in records[0].opening.seats))
    for record in records:
        yield from journal_lines(record, names)


def journal_lines(record: GameRecord, names: Mapping[int, str]) -> Iterator[JournalLine]:
    for remark in record.remarks:
        text = remark_in_words(names.get(remark.seat, ""), remark)
        yield JournalLine(seq=record.seq, time_ms=remark.time_ms, remark=remark, text=text)
    for lapse in record.lapses:
        if lapse.deadline_ms:
            text = lapse_in_words(names.get(lapse.seat, ""), lapse)
            yield JournalLine(seq=record.seq, time_ms=lapse.deadline_ms, lapse=lapse, text=text)


def remark_in_words(name: str, remark: Remark) -> str:
    command = remark.verb.replace("_", " ") or "an empty command"
    words = {
        game_pb2.REMARK_KIND_ARRIVED: f"{name} came to the table",
        game_pb2.REMARK_KIND_DISCONNECTED: f"{name} lost or closed their connection",
        game_pb2.REMARK_KIND_REFUSED: f"{name} sent {command}, which was refused ({remark.refusal_code})",
        game_pb2.REMARK_KIND_LATE: f"{name} sent {command} {remark.span_ms:,} ms after the deadline",
        game_pb2.REMARK_KIND_OUTAGE: f"the server was out of reach, and the clocks stood for {remark.span_ms:,} ms",
        game_pb2.REMARK_KIND_PAUSED: "a director paused the game",
        game_pb2.REMARK_KIND_RESUMED: f"the pause ended, after {remark.span_ms:,} ms",
        game_pb2.REMARK_KIND_TIME_ADDED: f"a director gave {name or 'every player'} {remark.span_ms:,} ms more",
        game_pb2.REMARK_KIND_FINED: f"a director fined {name}",
        game_pb2.REMARK_KIND_FINE_DROPPED: f"the fine on {name} is not charged, as their game was over first",
        game_pb2.REMARK_KIND_RESTORED: f"the game was restored from a backup that was {remark.span_ms:,} ms old",
    }.get(remark.kind, f"something was noted of {name}")
    return words + (f"; {remark.left_out:,} like it were left out" if remark.left_out else "")


def orders_in_words(name: str, orders: StandingOrders) -> str:
    decisions = enum_words(DecisionKind.DESCRIPTOR)
    each = [
        f'"{decisions.get(order.decision, order.decision)}"'
        + (f" (unless they can {' or '.join(order.unless).replace('_', ' ')})" if order.unless else "")
        for order in orders.orders
    ]
    return f"{name} left standing orders for {listed(each)}" if each else f"{name} withdrew their standing orders"
