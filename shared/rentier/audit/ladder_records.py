"""Checks each of a ladder's own records against what its settings, results and acts allow or call for."""

from collections import Counter
from typing import NamedTuple

from rentier.audit.reports import Intervention
from rentier.domain.ladder import checks, next_records
from rentier.domain.ladder.settings import FORMAT_VERSION, whole_settings
from rentier.domain.ladder.state import LadderState
from rentier.domain.ladder.wording import act_in_words
from rentier.errors import DamagedLogError, InputError
from rentier.platform.slices import result_at_once
from rentier.records.chain import Fault
from rentier.records.ids import match_id_of
from rentier.v1.ladder_log_pb2 import (
    FAILURE_KIND_BUILD,
    MATCH_KIND_FINAL,
    MATCH_KIND_LADDER,
    MATCH_KIND_TRIAL,
    LadderAct,
    LadderRecord,
    Match,
    MatchEnded,
    Rated,
    Submitted,
)
from rentier.v1.ladder_pb2 import LADDER_PHASE_OPEN

# Another system's exp and log may differ in their last digits, and so end the fit one sweep sooner or later.
_LEEWAY_POINTS = 0.05


class CountedMatch(NamedTuple):
    """The messages are encoded, as there may be very many."""

    seq: int  # of its result
    match: bytes
    result: bytes


class _NotAllowedError(Exception):
    """What is wrong with the record at hand, as a clause."""


class LadderVerifier:
    """Give `take` each record after the first. It raises a `Fault` at one that an honest host would not write."""

    def __init__(self, first: LadderRecord) -> None:
        _check_opening(first)
        self.state = LadderState.opened(first)
        self.interventions: list[Intervention] = []
        self.counted: dict[str, CountedMatch] = {}  # by id: those that were played as a tournament
        self.games = 0  # of those
        self.void: Counter[str] = Counter()  # by reason
        self.void_of: Counter[str] = Counter()  # by the name of an entrant
        self.backdated: list[int] = []  # the submissions and choices that follow a record from after the deadline
        self._expected: LadderRecord | None = None
        self._now_ms = self._latest_ms = first.time_ms

    def take(self, record: LadderRecord) -> None:
        try:
            self._check(record)
            self.state.apply(record)
        except _NotAllowedError as fault:
            raise Fault(record.seq, str(fault)) from None
        except InputError as refusal:
            raise Fault(record.seq, f'the host had to refuse {self._subject(record)}: "{refusal}"') from None
        except DamagedLogError:
            raise Fault(record.seq, "it holds something that needs a newer rentier") from None

    def _subject(self, record: LadderRecord) -> str:
        if entrant := self.state.entrants.get(record.submitted.player_id):
            return f"this submission of {entrant.name}"
        return {"entered": "this entry", "act": "this act"}.get(str(record.WhichOneof("fact")), "this submission")

    def _check(self, record: LadderRecord) -> None:
        state, kind = self.state, record.WhichOneof("fact")
        if state.over or kind == "opening":
            raise _NotAllowedError("it comes after the ladder's last record, or opens the ladder again")
        self._take_the_time(record)
        expected, self._expected = self._expected, None
        if expected:
            _require(record, expected)
            return
        match kind:
            case "entered":
                checks.check_entry(state, record.entered, self._now_ms)
            case "submitted":
                self._check_submission(record.submitted)
            case "match_drawn":
                self._check_draw(record.match_drawn)
            case "match_ended":
                self._take_result(record.seq, record.match_ended)
            case "tried":
                raise _NotAllowedError("it gives a verdict that follows from no trial")
            case "rated":
                self._check_ratings(record.rated)
            case "act":
                self._take_act(record)
            case "final_began" | "closing":
                if (due := next_records.next_phase(state, self._now_ms)) is None:
                    raise _NotAllowedError(f"it has {_in_words(record)}, which is not due")
                _require(record, due)

    def _take_the_time(self, record: LadderRecord) -> None:
        """An honest host's clock can be set back, so an earlier time is no fault."""
        self._now_ms, self._latest_ms = record.time_ms, max(self._latest_ms, record.time_ms)
        is_an_entrants = record.HasField("submitted") or record.act.HasField("choose")
        if is_an_entrants and self.state.phase(self._latest_ms) != LADDER_PHASE_OPEN:
            self.backdated.append(record.seq)

    def _check_submission(self, submitted: Submitted) -> None:
        checks.check_submission(self.state, submitted.player_id, self._now_ms)
        if submitted.version != (due := len(self.state.versions) + 1):
            raise _NotAllowedError(f"it numbers a version {submitted.version}, where {due} is next")

    def _check_draw(self, match: Match) -> None:
        state = self.state
        if match.number != state.drawn + 1:
            raise _NotAllowedError(f"it numbers a match {match.number}, where {state.drawn + 1} is next")
        if match.kind == MATCH_KIND_TRIAL:
            if not match.versions or match.versions[0] not in next_records.waiting_for_a_trial(state):
                raise _NotAllowedError("it draws a trial of a version that is not waiting for one")
            _require_table(match, next_records.trial_of(state, match.versions[0]))
        elif state.paused:
            raise _NotAllowedError("it draws a match while the ladder is paused")
        elif match.kind == MATCH_KIND_FINAL:
            if match.final_table not in next_records.unplayed_final_tables(state):
                raise _NotAllowedError(f"it draws table {match.final_table} of the final, which is not due")
            _require_table(match, next_records.final_match(state, match.final_table))
        elif match.kind == MATCH_KIND_LADDER:
            self._check_free_table(match)
        else:
            raise _NotAllowedError("it draws a kind of match that needs a newer rentier")

    def _check_free_table(self, match: Match) -> None:
        """The host chooses who meets on the ladder."""
        state, size = self.state, self.state.settings.table_size
        if state.phase(self._now_ms) != LADDER_PHASE_OPEN:
            raise _NotAllowedError("it draws a match of the ladder after the deadline")
        if match.final_table or not len(match.versions) == len(set(match.versions)) == size:
            raise _NotAllowedError(f"it is not a table of {size} different versions for the ladder")
        for number in match.versions:
            if not (number in state.house or (number in state.versions and state.versions[number].chosen)):
                raise _NotAllowedError(f"it seats version {number}, which is not one that plays for an entrant")

    def _take_result(self, seq: int, ended: MatchEnded) -> None:
        state = self.state
        if (match := state.in_play.get(ended.number)) is None:
            why = "has ended already" if 0 < ended.number <= state.drawn else "was never drawn"
            raise _NotAllowedError(f"it gives a result for match {ended.number}, which {why}")
        if ended.void_reason:
            if ended.final_hash or ended.games:
                raise _NotAllowedError(f"it calls match {match.number} void, and yet gives its results")
            self.void[ended.void_reason] += 1
            self.void_of.update(state.seat_of(number).name for number in match.versions if number not in state.house)
            return
        _check_result(state, match, ended)
        if ended.final_hash:
            encoded = match.SerializeToString(), ended.SerializeToString()
            self.counted[match_id_of(state.id, match.number)] = CountedMatch(seq, *encoded)
            self.games += len(ended.games)
        if match.kind == MATCH_KIND_TRIAL and match.versions[0] in state.pending:
            self._expected = LadderRecord(tried=next_records.verdict(match.versions[0], ended))

    def _check_ratings(self, rated: Rated) -> None:
        fitted = {line.version: line for line in result_at_once(next_records.ratings(self.state)).ratings}
        if sorted(line.version for line in rated.ratings) != sorted(fitted):
            raise _NotAllowedError("it does not rate exactly the versions that play and have games")
        for line in rated.ratings:
            for field in ("rating", "deviation"):
                said, meant = getattr(line, field), getattr(fitted[line.version], field)
                if not abs(said - meant) <= _LEEWAY_POINTS:
                    name = self.state.seat_of(line.version).name
                    raise _NotAllowedError(
                        f"it gives {name} the {field} {said:.2f}, where the results give {meant:.2f}"
                    )

    def _take_act(self, record: LadderRecord) -> None:
        act, as_logged = record.act, LadderAct.FromString(record.act.SerializeToString())
        if not checks.changes_anything(self.state, as_logged, self._now_ms) or as_logged != act:
            raise _NotAllowedError("it is an act that changes nothing, or is not in the form that a host logs")
        chooser = self.state.seat_of(act.choose) if act.HasField("choose") else None
        own = chooser is not None and act.by == f"player {chooser.player_id}"
        by, text = chooser.name if chooser and own else act.by, act_in_words(self.state, act)
        self.interventions.append(
            Intervention(seq=record.seq, time_ms=record.time_ms, by=by, own=own, text=text, why=act.why)
        )
        if act.cancel:
            self._expected = LadderRecord(closing={"cancel_reason": act.why})


def _check_opening(first: LadderRecord) -> None:
    opening = first.opening
    if not first.HasField("opening"):
        raise Fault(0, "it is not the opening of a ladder")
    if opening.format_version > FORMAT_VERSION:
        raise Fault(0, f"it is written in format {opening.format_version}, which needs a newer rentier")
    try:
        is_whole = whole_settings(opening.settings, has_roster=False) == opening.settings
    except InputError as error:
        raise Fault(0, f"nobody could play by its settings: {str(error).removesuffix('.')}") from None
    if not is_whole or len(opening.house_bots) < opening.settings.table_size - 1:
        raise Fault(0, "it lacks a setting, or has too few house bots to fill a table")


def _check_result(state: LadderState, match: Match, ended: MatchEnded) -> None:
    """As far as that goes without the match's own logs."""
    is_trial, seated = match.kind == MATCH_KIND_TRIAL, sorted(match.versions)
    games = 1 if is_trial else len(seated)
    if is_trial and not ended.final_hash and any(each.kind == FAILURE_KIND_BUILD for each in ended.failures):
        games = 0
    elif not ended.final_hash:
        raise _NotAllowedError(f"it counts match {match.number}, and gives no final hash for it")
    if [sorted(game.ranking) for game in ended.games] != [seated] * games:
        raise _NotAllowedError(f"it does not rank the versions of match {match.number} once for each of its games")
    if any(each.version not in seated or each.version in state.house for each in ended.failures):
        raise _NotAllowedError(f"it gives a failure of a program that did not play in match {match.number}")


def _require_table(found: Match, expected: Match) -> None:
    if found != expected:
        table = f"table {expected.final_table} of the final" if expected.final_table else "the trial"
        raise _NotAllowedError(f"it seats the versions {found.versions}, where {table} has {expected.versions}")


def _require(found: LadderRecord, expected: LadderRecord) -> None:
    kind = str(expected.WhichOneof("fact"))
    if found.WhichOneof("fact") != kind or getattr(found, kind) != getattr(expected, kind):
        raise _NotAllowedError(f"it has {_in_words(found)} where the log calls for {_in_words(expected)}")


def _in_words(record: LadderRecord) -> str:
    match record.WhichOneof("fact"):
        case "tried":
            verdict = f"failed: {record.tried.reason}" if record.tried.reason else "accepted"
            return f"[version {record.tried.version} {verdict}]"
        case "final_began":
            return f"[a final of the versions {', '.join(map(str, record.final_began.versions))}]"
        case "closing":
            return f"[a calling off: {reason}]" if (reason := record.closing.cancel_reason) else "[the close]"
    return "something else"
