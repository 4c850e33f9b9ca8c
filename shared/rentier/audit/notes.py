"""Words the notes on a game that passes its audit. A note says only what the log shows."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict
from itertools import pairwise, takewhile

from rentier.domain.tournament.wording import time_in_words
from rentier.records.codec import read_edition, read_options
from rentier.records.restores import backup_time_of, renewal_in
from rentier.reports.story.lapses import count_in_words, count_lapses
from rentier.rules import SetupError
from rentier.rules.edition_file import is_packaged
from rentier.rules.presets import hosted_preset
from rentier.text.words import counted
from rentier.v1 import game_pb2
from rentier.v1.game_pb2 import GameOpening, GameRecord

UNSIGNED = (
    "It has an unsigned end, as from a host that has lost its key, so its dice are unchecked. "
    "Anybody could have written that end, or changed what comes before it."
)
_FORFEITS = {game_pb2.CAUSE_NO_SHOW, game_pb2.CAUSE_REMOVED}
_STANDSTILLS = (game_pb2.REMARK_KIND_OUTAGE, game_pb2.REMARK_KIND_RESUMED)
# Among the host's bots a longer gap between two moves is taken for an outage, and only this much of it counts.
_LONGEST_MOVE_MS = 30_000
# An honest host learns the time from its gateways' calls, and so may be a few seconds late.
_LEEWAY_MS = 10_000


def notes_on(records: Sequence[GameRecord], sealed: bool, unsigned: bool) -> Iterator[str]:
    opening, last = records[0].opening, records[-1]
    if unsigned:
        yield UNSIGNED
    elif not sealed and last.HasField("closing"):
        yield "The log lacks its seal, so nothing shows that the host wrote it."
    elif not sealed:
        yield "The log stops before the game's end: its dice are unchecked, and no seal shows that the host wrote it."
    if reason := last.closing.halt_reason:
        yield f"{'The game was' if sealed else 'It says that the game was'} halted without a result: {reason}"
    yield from _restores(records)
    yield from _departures(opening)
    if opening.seeded:
        yield "The dice come from a seed, so whoever chose the seed could choose the dice."
    elif not any(seat.nonce and seat.control == game_pb2.CONTROL_OUTSIDE for seat in opening.seats):
        yield "No outside player gave a nonce, so the host could have chosen the dice before the game began."
    if opening.options.minutes and (late_ms := _overtime_ms(records)) > _LEEWAY_MS:
        yield f"Play went on for {late_ms // 1000:,} s after time should have been called, by the log's own times."
    if fines := sum(record.command.HasField("fine") for record in records):
        yield f"The host gave {counted(fines, 'fine')}."
    causes = {lapse.cause for record in records for lapse in record.lapses}
    if causes & _FORFEITS:
        yield "The host resigned for a player whom it logs as never having come, or as taken out of the tournament."
    if causes - _FORFEITS:
        yield "Some moves are defaults, played for a seat that the host logs as giving no usable answer."
    yield from map(count_in_words, count_lapses(records))


def _restores(records: Sequence[GameRecord]) -> Iterator[str]:
    if (table := records[0].opening.table).after_restore:
        dice = "other" if table.renewed_ms else "these"
        yield f"It began after its event was restored from a backup. It may have been played before, with {dice} dice."
    for record in records:
        if (backup_ms := backup_time_of(record)) is not None:
            dice = "the host chose a new dice secret" if renewal_in(record) else "their dice were played again"
            yield (
                f"The game was restored from a backup of {time_in_words(backup_ms)}. "
                f"Any moves after that were lost, and {dice}."
            )


def _overtime_ms(records: Sequence[GameRecord]) -> int:
    """How far past the game's minutes the last move before the call of time was made. Standstills do not count."""
    opening = records[0].opening
    before = list(takewhile(lambda record: not record.command.HasField("time_up"), records))
    moves = [record for record in before if not record.seq or record.HasField("command")]
    if opening.HasField("clock"):
        stood_ms = sum(each.span_ms for record in before for each in record.remarks if each.kind in _STANDSTILLS)
        # A player may resign during a pause, whose length is logged only at its end.
        played = [record for record in moves if not record.command.HasField("resign")]
        spent_ms = played[-1].time_ms - records[0].time_ms - stood_ms
    else:
        spent_ms = sum(min(later.time_ms - earlier.time_ms, _LONGEST_MOVE_MS) for earlier, later in pairwise(moves))
    return spent_ms - opening.options.minutes * 60_000


def _departures(opening: GameOpening) -> Iterator[str]:
    """A log brings its own board and options. A reader would take them for the usual ones of the same name."""
    edition = read_edition(opening.edition)
    if not is_packaged(edition):
        yield f"The edition {edition.name!r} in the log is not one that comes with this rentier; check its figures."
    try:
        usual, lead = asdict(hosted_preset(opening.rules, edition)), f"differ from the preset {opening.rules!r}"
    except SetupError:
        usual, lead = {}, f"go by the name {opening.rules!r}, which is no preset for this edition"
    options = asdict(read_options(opening.options))
    if changed := [f"{key} = {str(value).lower()}" for key, value in options.items() if usual.get(key) != value]:
        yield f"The options {lead}: {', '.join(changed)}."
