"""Games that wait for another instance, since this one lacks their bot, their key or their version of the rules."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from rentier.platform.log import TOURNAMENTS, Entry, Partition
from rentier.platform.runtime.lease import PartitionLease
from rentier.platform.runtime.marks import NOTE, NOTE_DONE
from rentier.platform.runtime.progress import Streams
from rentier.platform.runtime.reading import whole_stream
from rentier.records.chain import Chain
from rentier.records.ids import event_of
from rentier.rules.commands import HOST
from rentier.v1.game_pb2 import GameClosing, GameRecord
from rentier.v1.tournament_pb2 import TournamentRecord

FACTS = "/facts"


@dataclass
class Notes:
    """Input is read only once, so what comes for a waiting or unloaded game is kept in the log until it is played.

    `latest` has its seating if it has not begun, and otherwise any result of its auction. `facts` are the director's
    acts for it, in order, any closing without a key, and its tournament's opening once that tournament is sealed.
    """

    latest: Sequence[Entry] = ()
    facts: list[TournamentRecord] = field(default_factory=list)


@dataclass
class WaitingGame:
    id: str
    tournament_id: str
    entries: Sequence[Entry]  # none if it has not begun
    notes: Notes


def take_notes(lease: PartitionLease, own: Streams) -> dict[str, Notes]:
    """Takes them out of a partition's live streams, and gives them by game."""
    found: dict[str, Notes] = {}
    for key in [key for key in own if key.startswith(NOTE)]:
        game_id, entries = key.removeprefix(NOTE).removesuffix(FACTS), own.pop(key)
        notes = found.setdefault(game_id, Notes())
        if key.endswith(FACTS):
            as_read = [entry._replace(key=event_of(game_id)) for entry in entries]
            notes.facts += whole_stream(TournamentRecord, Partition(TOURNAMENTS, lease.partition.number), as_read)
        else:
            notes.latest = [entries[-1]._replace(key=game_id)]
    return found


def note_latest(lease: PartitionLease, game: WaitingGame, encoded: bytes) -> None:
    game.notes.latest = [Entry(0, game.id, encoded)]
    lease.add(NOTE + game.id, encoded)


def note_fact(lease: PartitionLease, game_id: str, notes: Notes, record: TournamentRecord) -> None:
    notes.facts.append(record)
    lease.add(NOTE + game_id + FACTS, record.SerializeToString())


def close_notes(lease: PartitionLease, game_id: str, notes: Notes) -> None:
    if notes.latest:
        lease.add(NOTE + game_id, NOTE_DONE)
    if notes.facts:
        lease.add(NOTE + game_id + FACTS, NOTE_DONE)


def closes_without_a_key(record: TournamentRecord) -> bool:
    return record.HasField("closing") and not record.closing.dice_secret


def end_unsigned(lease: PartitionLease, game: WaitingGame, now_ms: int) -> None:
    """For a game that has begun, and whose key is lost, so that no owner will ever play or seal it."""
    chain = Chain(game.id, [entry.value for entry in game.entries])
    closing = GameClosing(halt_reason="its tournament was called off, and the host has lost its key")
    lease.add(game.id, chain.link(GameRecord(time_ms=now_ms, seat=HOST, closing=closing).SerializeToString()))
    lease.add(game.id, chain.end_unsigned())
