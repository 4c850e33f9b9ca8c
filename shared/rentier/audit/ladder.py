"""Audits a ladder: its own log, each match that has counted, and that the two agree."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace

from rentier.audit.event import EventAudit
from rentier.audit.game import NO_SIGNATURE, Requirements
from rentier.audit.history import of_a_ladder
from rentier.audit.jobs import readable
from rentier.audit.ladder_match import Claimed, MatchJob, MatchVerdict
from rentier.audit.ladder_records import LadderVerifier
from rentier.audit.reports import LadderReport
from rentier.domain.ladder.matches import announcement
from rentier.domain.ladder.standings import standings
from rentier.domain.ladder.state import LadderState
from rentier.platform.process_pool import ProcessPool
from rentier.records.chain import Fault, parse_or_empty
from rentier.text.words import counted, some_of
from rentier.v1.chain_pb2 import Link
from rentier.v1.ladder_log_pb2 import LadderRecord, Match

_LEADERS = 10
_MOST_LOGS_OF_A_MATCH = 7  # its tournament's, and a game for each of six seats


class LadderAudit(EventAudit[LadderVerifier]):
    def run(
        self, streams: Iterator[Iterable[bytes]], jobs: int, show: Callable[[int, int], object] = lambda done, of: None
    ) -> LadderReport:
        """The matches are checked even if the ladder's log fails, each for itself."""
        self._added_ms: Counter[str] = Counter()
        self._check_own_log(next(streams, ()), LadderRecord, LadderVerifier, of_a_ladder)
        expected = self.verifier.games if self.verifier else 0
        for verdict in ProcessPool(MatchJob.judge, jobs).map(self._jobs(streams)):
            self._take(verdict)
            show(len(self._games), expected)
        return self._report()

    def _check_the_end(self, verifier: LadderVerifier) -> None:
        state = verifier.state
        if self._unsigned and not (self._required.partial and state.over):
            raise Fault(state.length, NO_SIGNATURE)
        if self._final_hash and not state.over:
            raise Fault(state.length - 1, "the log is sealed before the ladder's end")
        if not (self._final_hash or self._unsigned) and (state.over or not self._required.partial):
            cause = "the log has no seal, so it was cut off or the ladder is still in play"
            raise Fault(state.length, f"it is missing: {cause}" + "; --partial accepts that" * (not state.over))

    def _jobs(self, streams: Iterator[Iterable[bytes]]) -> Iterator[MatchJob]:
        """A match has ended before it counts, so none may be unfinished."""
        keys = frozenset([self.verifier.state.opening.host_key]) if self.verifier else self._required.keys
        required = Requirements(keys)
        try:
            for logs in matches_in(streams):
                match_id = parse_or_empty(Link, logs[0][0]).stream
                receipts = self._receipts.of_event(match_id) if self._receipts else None
                yield MatchJob(match_id, logs, required, receipts, self._claimed(match_id), bool(self._keep))
                self._seen.add(match_id)
        except Fault as fault:
            where = f"after {counted(len(self._seen), 'match', 'matches')}"
            self._fail(f"{where} there is a log that cannot be read at its record {fault.seq}: {fault.reason}")
        else:
            self._check_for_gaps()

    def _claimed(self, match_id: str) -> Claimed | None:
        if self.verifier is None:
            return None
        if (match := self.verifier.counted.get(match_id)) is None:
            self._fail(f"the file holds a match {match_id!r} that the ladder does not count, so it has been added")
        elif match_id in self._seen:
            self._faults.append(Fault(match.seq, f"the file holds its match {match_id} twice"))
        else:
            announced = announcement(self.verifier.state, Match.FromString(match.match))
            return Claimed(match.seq, announced.SerializeToString(), match.result)
        return None

    def _fail(self, reason: str) -> None:
        """For what comes after the ladder's own log. A fault in that log says more."""
        if self.verifier:
            self._faults.append(Fault(self.verifier.state.length, reason))

    def _check_for_gaps(self) -> None:
        matches = self.verifier.counted if self.verifier else {}
        if absent := [match_id for match_id in matches if match_id not in self._seen]:
            more = f", and so are {len(absent) - 1:,} more" if absent[1:] else ""
            self._faults.append(Fault(matches[absent[0]].seq, f"its match {absent[0]} is missing{more}"))

    def _take(self, verdict: MatchVerdict) -> None:
        match_id = verdict.report.tournament_id
        self._games += verdict.report.games
        if verdict.fault:
            self._faults.append(Fault(verdict.seq, f"its match {match_id} {verdict.fault}"))
        self._added_ms += verdict.added_ms
        if self._keep:
            for history in verdict.histories:
                self._keep(history)

    def _report(self) -> LadderReport:
        report = LadderReport(tournament_id=self._id, games=tuple(self._games), matches=len(self._seen))
        if verifier := self.verifier:
            state = verifier.state
            lines = standings(state, of_final=bool(state.final_began), with_house=False)
            report = replace(
                report,
                records=state.length,
                host_key=state.opening.host_key.hex(),
                notes=tuple(self._notes(verifier)),
                finished=bool(self._final_hash),
                final_hash=self._final_hash.hex(),
                terms=_terms_in_words(state),
                leaders=tuple((line.name, round(line.rating)) for line in lines[:_LEADERS] if line.HasField("rating")),
                interventions=tuple(verifier.interventions),
                void=tuple(verifier.void.most_common()),
            )
        return self._with_the_first_fault(report)

    def _notes(self, verifier: LadderVerifier) -> Iterator[str]:
        state = verifier.state
        if not state.over:
            yield "The ladder is unfinished. Each of its matches has a seal, but its own log has none."
        elif self._unsigned:
            yield "It has an unsigned end, as from a host that has lost its key. Anybody could have written its log."
        if state.closing is not None and state.closing.cancel_reason:
            yield f"{'It was' if self._final_hash else 'It says that it was'} called off: {state.closing.cancel_reason}"
        if backdated := list(map(str, verifier.backdated)):
            yield (
                "A submission or a choice is dated before the deadline, but follows a record from after it, in record "
                f"{some_of(backdated)}. Either the host's clock was set back, or the host took it late."
            )
        if most := [f"{name} ({span_ms / 1000:,.1f} s)" for name, span_ms in self._added_ms.most_common(3)]:
            total = f"{self._added_ms.total() / 1000:,.1f} s"
            yield f"The host gave programs {total} more, as for a busy processor. Most went to {', '.join(most)}."
        yield from _void_matches(verifier)
        yield (
            "No audit shows that the host ran the code that the log names, that a program crashed as it says, "
            "or that it chose the ladder's tables and dice blindly."
        )


def _void_matches(verifier: LadderVerifier) -> Iterator[str]:
    state, void = verifier.state, verifier.void
    if not void:
        yield "No match was void."
        return
    reasons = some_of([f"{reason} ({times:,})" for reason, times in void.most_common()])
    yield f"Void, and so unchecked: {void.total():,} of {counted(state.drawn, 'match', 'matches')}. Why: {reasons}."
    if most := [f"{name} ({times:,})" for name, times in verifier.void_of.most_common(3)]:
        yield f"A host could void the matches that it dislikes. Most often in a void match: {', '.join(most)}."


def _terms_in_words(state: LadderState) -> str:
    settings = state.settings
    return (
        f"the rules {state.opening.terms.rules}; tables of {settings.table_size}; "
        f"{counted(settings.submissions_per_day, 'submission')} a day; "
        f"a final of {counted(settings.final_rounds, 'round')}"
    )


def matches_in(streams: Iterator[Iterable[bytes]]) -> Iterator[list[list[bytes]]]:
    """Of the streams after a ladder's own: for each match, its tournament's entries, and then each game's."""
    logs: list[list[bytes]] = []
    for stream in streams:
        if entries := list(readable(stream)):
            logs.append(entries)
        elif logs:
            yield logs
            logs = []
        if len(logs) > _MOST_LOGS_OF_A_MATCH:
            raise Fault(0, "it is one more game than any match has")
    if logs:
        raise Fault(0, "the file is cut off before the end of its match")
