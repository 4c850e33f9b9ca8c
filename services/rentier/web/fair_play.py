"""Makes an event's fair-play report in the background, reading each finished game once."""

import asyncio
import pickle
import zlib
from collections.abc import AsyncIterator, Iterator
from dataclasses import asdict

from rentier.errors import LimitError
from rentier.platform.clock import steady_clock
from rentier.platform.paging import every_page
from rentier.platform.runtime.game_source import entries_of
from rentier.records.chain import naming_damage
from rentier.reports.fairplay.dice import DiceReport, dice_report
from rentier.reports.fairplay.report import FairPlayReport, report_on
from rentier.reports.fairplay.scan import summarise
from rentier.reports.fairplay.summary import Summary
from rentier.reports.fairplay.throws import Throws, throws_of
from rentier.v1.archive_service_pb2 import ListGamesRequest
from rentier.web import long_work
from rentier.web.visitor import Visitor

_MOST_EVENTS_KEPT = 4
_MOST_LISTED = 50
_GAMES_IN_A_BLOCK = 500
_WAIT_S = 1
# A page asks again at once. A report that has waited longer for it was given up, and may be out of date.
_COLLECTED_WITHIN_MS = 5000

_Json = dict[str, object]
_Found = tuple[Summary, list[Throws]]
_Piece = bytes | tuple[str, list[bytes]]
"""A block of what was found in games before, or the id and entries of a new game."""


class FairPlayReports:
    def __init__(self) -> None:
        self._reviews: dict[str, _Review] = {}  # the one used longest ago first

    async def of(self, director: Visitor, event_id: str) -> _Json:
        """The report, or if that takes more than a moment, how far it has got. The director must see the event."""
        if event_id not in self._reviews and len(self._reviews) >= _MOST_EVENTS_KEPT:
            if not (idle := [id_ for id_, review in self._reviews.items() if not review.is_running()]):
                raise LimitError("The server is busy with other fair-play reports; ask again later.", "RATE_LIMIT")
            del self._reviews[idle[0]]
        review = self._reviews[event_id] = self._reviews.pop(event_id, _Review(event_id))
        return await review.poll(director)


class _Review:
    def __init__(self, event_id: str) -> None:
        self._event_id = event_id
        self._games: set[str] = set()  # those that the blocks and the report cover
        self._blocks: list[bytes] = []
        self._report: _Json = {}
        self._task: asyncio.Task[None] | None = None  # until somebody has had its outcome
        self._read = self._of = self._ended_ms = 0

    def is_running(self) -> bool:
        return self._task is not None and not self._task.done()

    async def poll(self, director: Visitor) -> _Json:
        if self._task is None or (self._task.done() and steady_clock() - self._ended_ms > _COLLECTED_WITHIN_MS):
            self._task = asyncio.create_task(self._bring_up_to_date(director))
            self._task.add_done_callback(_see_failure)
        task = self._task
        await asyncio.wait([task], timeout=_WAIT_S)
        if not task.done():
            return {"read": self._read, "of": self._of}
        if self._task is task:
            self._task = None
        task.result()
        return self._report

    async def _bring_up_to_date(self, director: Visitor) -> None:
        try:
            new, records = [], 0
            async for page in every_page(director.ask_in_turn, ListGamesRequest(tournament_id=self._event_id)):
                new += [game.game_id for game in page.games if game.finished and game.game_id not in self._games]
                records += sum(game.records for game in page.games if game.finished)
            if new or not self._report:
                await self._add(director, new, is_small=records <= long_work.MOST_RECORDS_ON_A_THREAD)
        finally:
            self._ended_ms = steady_clock()

    async def _add(self, director: Visitor, new: list[str], *, is_small: bool) -> None:
        async def pieces() -> AsyncIterator[_Piece]:
            for block in self._blocks:
                yield block
            for game_id in new:
                yield game_id, await entries_of(director.ask_in_turn, game_id)
                self._read += 1

        self._read, self._of, blocks = len(self._games), len(self._games) + len(new), []
        async for result in long_work.computed(_review, pieces(), is_small=is_small):
            if isinstance(result, bytes):
                blocks.append(result)
            else:
                report = result
        self._blocks, self._report = self._blocks + blocks, report
        self._games.update(new)


def _see_failure(task: asyncio.Task[None]) -> None:
    if not task.cancelled():
        task.exception()  # all who asked may have gone, and asyncio would log it as unseen


def _review(pieces: Iterator[_Piece]) -> Iterator[bytes | _Json]:
    """Yields blocks for the new games, and then the report on all."""
    blocks, found = list[bytes](), list[_Found]()
    for piece in pieces:
        if isinstance(piece, bytes):
            blocks.append(piece)
            continue
        game_id, entries = piece
        with naming_damage(f"The log of game {game_id}"):
            found.append((summarise(entries), list(throws_of(entries))))
        if len(found) == _GAMES_IN_A_BLOCK:
            yield _moved_to_a_block(found, blocks)
    if found:
        yield _moved_to_a_block(found, blocks)
    report = report_on(summary for summary, _ in _found_in(blocks))
    yield _shortened(report, dice_report(each for _, throws in _found_in(blocks) for each in throws))


def _moved_to_a_block(found: list[_Found], blocks: list[bytes]) -> bytes:
    """As objects, the findings of a large event would take many times the memory."""
    blocks.append(zlib.compress(pickle.dumps(found), 1))
    found.clear()
    return blocks[-1]


def _found_in(blocks: list[bytes]) -> Iterator[_Found]:
    return (found for block in blocks for found in pickle.loads(zlib.decompress(block)))


def _shortened(report: FairPlayReport, dice: DiceReport) -> _Json:
    return {
        "games": report.games,
        "pairs_met": report.pairs_met,
        "flagged": len(report.pairs),
        "pairs": list(map(asdict, report.pairs[:_MOST_LISTED])),
        "lopsided": list(map(asdict, report.lopsided[:_MOST_LISTED])),
        "dice": list(map(asdict, dice.events)),
        "odd_dice": [asdict(line) for line in dice.players if line.flagged][:_MOST_LISTED],
    }
