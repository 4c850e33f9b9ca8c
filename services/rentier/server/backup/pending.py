"""Finds the input that the writers had not yet dealt with when the backup was taken.

Their bookmarks cannot be translated, since a restore moves entries between partitions: the new partition would hold
what was dealt with and what was not, mixed. So new bookmarks point past everything, and pending input is handed over
in another way. The game service gets notes. The auction service's reaction, which needs no decision, is written for it.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping

from rentier.game.director_acts import affected_games, stops
from rentier.game.waiting import FACTS, Notes, WaitingGame, closes_without_a_key
from rentier.platform.log import AUCTIONS, GAMES, Entry, Partition, partition_number
from rentier.platform.runtime.marks import NOTE, NOTE_DONE
from rentier.records.chain import parse_or_empty
from rentier.records.ids import event_of
from rentier.rules.events import BANK
from rentier.v1.auction_pb2 import AuctionRecord, AuctionResult
from rentier.v1.backup_pb2 import LogCut
from rentier.v1.game_pb2 import GameRecord
from rentier.v1.tournament_pb2 import TableSeated, TournamentRecord


class Bookmarks:
    """Those of the log that was backed up."""

    def __init__(self, cut: LogCut) -> None:
        self._count = cut.partition_count
        self._offsets = {
            (each.topic, each.number, Partition(place.topic, place.partition)): place.offset
            for each in cut.partitions
            for place in each.bookmark.places
        }

    def is_pending(self, writes: str, key: str, source: Partition, offset: int) -> bool:
        """Whether the writer of this topic and key had yet to read that offset."""
        return offset >= self._offsets.get((writes, partition_number(key, self._count), source), 0)


class PendingInput:
    """Give it the games' entries, then the auctions', and then the tournaments'."""

    def __init__(self, bookmarks: Bookmarks, unfinished_games: Collection[str]) -> None:
        self._bookmarks, self._begun = bookmarks, unfinished_games
        self._to_open: dict[str, AuctionRecord] = {}
        self._running: dict[str, int] = {}  # by game: the number of its auction
        self._notes: dict[str, bytes] = {}  # by game: its seating if it has not begun, or else its auction's result
        self._facts: defaultdict[str, list[bytes]] = defaultdict(list)
        self._called_off: list[str] = []  # before they began
        self._openings: dict[str, bytes] = {}
        self._games: dict[str, dict[str, WaitingGame]] | None = None  # by tournament: those that an act may reach

    def note_game(self, source: Partition, entry: Entry) -> None:
        if entry.key.startswith(NOTE):
            self._note_a_note(entry)
        elif entry.key not in self._begun:
            self._to_open.pop(entry.key, None)
        elif self._bookmarks.is_pending(AUCTIONS, entry.key, source, entry.offset):
            for event in parse_or_empty(GameRecord, entry.value).events:
                if event.HasField("auction_opened"):
                    terms = event.auction_opened
                    self._to_open[entry.key] = AuctionRecord(game_id=entry.key, number=terms.number, opened=terms)

    def _note_a_note(self, entry: Entry) -> None:
        if entry.value == NOTE_DONE:
            self._notes.pop(entry.key.removeprefix(NOTE), None)
        elif not entry.key.endswith(FACTS):
            self._notes[entry.key.removeprefix(NOTE)] = entry.value

    def note_auction(self, source: Partition, entry: Entry) -> None:
        record = parse_or_empty(AuctionRecord, entry.value)
        if record.HasField("opened"):
            self._running[entry.key] = record.number
        elif record.HasField("closed"):
            self._running.pop(entry.key, None)
            if entry.key in self._begun and self._bookmarks.is_pending(GAMES, entry.key, source, entry.offset):
                self._notes[entry.key] = entry.value

    def note_tournament(self, source: Partition, entry: Entry) -> None:
        """As `GameHandler` deals with a record for games that wait."""
        record, id_, by_tournament = parse_or_empty(TournamentRecord, entry.value), entry.key, self._by_tournament()
        games, fact, reached = by_tournament.get(id_, {}), entry.value, list[WaitingGame]()
        if record.HasField("opening"):
            self._openings[id_] = entry.value
        elif record.HasField("table_seated"):
            game_id = record.table_seated.game_id
            if self._bookmarks.is_pending(GAMES, game_id, source, entry.offset):
                self._notes[game_id] = record.table_seated.SerializeToString()
                by_tournament.setdefault(id_, {})[game_id] = WaitingGame(game_id, id_, (), Notes())
        elif record.seal:
            fact, reached = self._openings.pop(id_, b""), list(games.values())
        else:
            reached = list(games.values()) if closes_without_a_key(record) else affected_games(record, games)
        for game in reached:
            if not self._bookmarks.is_pending(GAMES, game.id, source, entry.offset):
                continue
            if game.id not in self._begun and (stops(record) or closes_without_a_key(record)):
                del games[game.id], self._notes[game.id]
                self._facts.pop(game.id, None)
                self._called_off.append(game.id)
            elif fact:
                self._facts[game.id].append(fact)

    def _by_tournament(self) -> dict[str, dict[str, WaitingGame]]:
        if self._games is None:
            self._games = {}
            for game_id in (*self._begun, *self._notes):
                game = WaitingGame(game_id, event_of(game_id), (), Notes())
                self._games.setdefault(game.tournament_id, {})[game_id] = game
        return self._games

    def notes(self, renewed_ms: Mapping[str, int]) -> Iterator[tuple[str, bytes]]:
        """Entries for the topic `games`. `renewed_ms` has each tournament whose dice this restore renews."""
        for game_id in self._called_off:
            yield from ((NOTE + game_id + ending, NOTE_DONE) for ending in ("", FACTS))
        for game_id, note in self._notes.items():
            if game_id in self._begun:
                yield NOTE + game_id, note
            elif (seated := parse_or_empty(TableSeated, note)).HasField("table"):
                seated.table.after_restore = True
                seated.table.renewed_ms = renewed_ms.get(seated.table.tournament_id, seated.table.renewed_ms)
                yield NOTE + game_id, seated.SerializeToString()
        for game_id, facts in self._facts.items():
            yield from ((NOTE + game_id + FACTS, fact) for fact in facts)

    def auction_records(self, now_ms: int) -> Iterator[tuple[str, bytes]]:
        """Entries for the topic `auctions`. An auction ends with its game."""
        ended = [
            AuctionRecord(game_id=game_id, number=number, closed=AuctionResult(winner=BANK))
            for game_id, number in self._running.items()
            if game_id not in self._begun
        ]
        for record in (*ended, *self._to_open.values()):
            record.time_ms = now_ms
            yield record.game_id, record.SerializeToString()
