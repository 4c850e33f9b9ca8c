"""The records that a ladder's state calls for. The host writes them, and an audit compares them."""

from collections.abc import Generator, Iterator

from rentier.domain.ladder import final
from rentier.domain.ladder.ratings import rating
from rentier.domain.ladder.state import LadderState
from rentier.domain.ladder.wording import failure_in_words
from rentier.v1.ladder_log_pb2 import (
    MATCH_KIND_FINAL,
    MATCH_KIND_TRIAL,
    FinalBegan,
    LadderClosing,
    LadderRecord,
    Match,
    MatchEnded,
    Rated,
    Tried,
)
from rentier.v1.ladder_pb2 import LADDER_PHASE_CLOSING

# A fit takes longer with more pairs, so a large ladder is rated after every few matches.
_PAIRS_PER_MATCH_BETWEEN_FITS = 2000


def trial_of(state: LadderState, version: int) -> Match:
    """The last of the house bots are its opponents."""
    opponents = state.house[1 - state.settings.table_size :]
    return Match(number=state.drawn + 1, kind=MATCH_KIND_TRIAL, versions=[version, *opponents])


def waiting_for_a_trial(state: LadderState) -> Iterator[int]:
    """Versions, oldest first."""
    in_trial = {match.versions[0] for match in state.in_play.values() if match.kind == MATCH_KIND_TRIAL}
    return (version for version in state.pending if version not in in_trial)


def verdict(version: int, trial: MatchEnded) -> Tried:
    """For a trial that is not void. Any failure fails it."""
    return Tried(version=version, reason=failure_in_words(trial.failures[0]) if trial.failures else "")


def unplayed_final_tables(state: LadderState) -> Iterator[int]:
    in_play = {match.final_table for match in state.in_play.values()}
    tables = range(1, final.table_count(state) + 1)
    return (table for table in tables if table not in state.final_tables_done and table not in in_play)


def final_match(state: LadderState, table: int) -> Match:
    versions = final.versions_at(state, table)
    return Match(number=state.drawn + 1, kind=MATCH_KIND_FINAL, versions=versions, final_table=table)


def ratings_are_due(state: LadderState) -> bool:
    waiting = state.tally.unrated_matches
    enough = waiting > len(state.tally.ahead) // _PAIRS_PER_MATCH_BETWEEN_FITS
    return not state.over and waiting > 0 and (enough or not state.in_play)


def ratings(state: LadderState) -> Generator[None, None, Rated]:
    """A step at a time. The state must not change meanwhile."""
    return rating(state.tally.ahead, state.settings.table_size, [*state.house, *state.playing], state.house)


def next_phase(state: LadderState, now_ms: int) -> LadderRecord | None:
    """The beginning of the final, or the close, if that is due. Each waits for every match, verdict and rating."""
    if state.over or state.in_play or state.pending or state.tally.unrated_matches:
        return None
    if state.phase(now_ms) == LADDER_PHASE_CLOSING:
        return LadderRecord(final_began=FinalBegan(versions=state.playing))
    if state.final_began and len(state.final_tables_done) == final.table_count(state):
        return LadderRecord(closing=LadderClosing())
    return None
