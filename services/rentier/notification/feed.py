"""A game's story, worded from its records when it is asked for."""

from collections.abc import Iterator, Sequence

from rentier.records.codec import read_edition, read_event
from rentier.rules.events import TurnBegan
from rentier.story import Narrator, lapse_in_words, listed
from rentier.v1.game_pb2 import GameRecord
from rentier.v1.notification_service_pb2 import FeedLine


def tell(records: Sequence[GameRecord]) -> Iterator[FeedLine]:
    opening = records[0].opening
    names = [seat.name for seat in opening.seats]
    narrator, round_ = Narrator(names, read_edition(opening.edition)), 0
    yield FeedLine(text=f"{listed(names)} sat down to play by the {opening.rules} rules")
    for record in records:
        for lapse in record.lapses:
            yield FeedLine(seq=record.seq, round=round_, text=lapse_in_words(narrator.who(lapse.seat), lapse))
        for event in map(read_event, record.events):
            round_ = event.round if isinstance(event, TurnBegan) else round_
            yield FeedLine(seq=record.seq, round=round_, text=narrator.tell(event))
        if reason := record.closing.halt_reason:
            yield FeedLine(seq=record.seq, round=round_, text=f"the game was halted: {reason}")
