"""Audits a tournament: its own log, each game, and that the two agree."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace

from rentier.audit.discrepancy import field_that_differs, result_in_words
from rentier.audit.event import EventAudit
from rentier.audit.game import NO_SIGNATURE
from rentier.audit.history import of_a_tournament
from rentier.audit.jobs import AuditJob, GameVerdict
from rentier.audit.notes import UNSIGNED
from rentier.audit.receipts import LOST
from rentier.audit.reports import Report, TournamentReport
from rentier.audit.tournament_records import TournamentVerifier
from rentier.domain.tournament import next_records
from rentier.domain.tournament.state import TournamentState
from rentier.domain.tournament.wording import terms_in_words, time_in_words
from rentier.platform.process_pool import ProcessPool
from rentier.records.chain import Fault
from rentier.records.dice import commitment_to, derive
from rentier.text.words import counted, some_of
from rentier.v1.game_pb2 import GameOpening, TableRef
from rentier.v1.tournament_pb2 import TournamentRecord

_LEADERS = 10


class TournamentAudit(EventAudit[TournamentVerifier]):
    def run(
        self, streams: Iterator[Iterable[bytes]], jobs: int, show: Callable[[int, int], object] = lambda done, of: None
    ) -> TournamentReport:
        """The games are checked even if the tournament's log fails, each for itself."""
        self._halted: list[str] = []
        self._check_own_log(next(streams, ()), TournamentRecord, TournamentVerifier, of_a_tournament)
        for verdict in ProcessPool(AuditJob.judge, jobs).map(self._jobs(streams)):
            self._games.append(self._compare(verdict))
            if self._keep and verdict.history and self._games[-1].ok:
                self._keep(verdict.history)
            show(len(self._games), len(self.verifier.seated_at) if self.verifier else 0)
        return self._report()

    def _check_the_end(self, verifier: TournamentVerifier) -> None:
        state, sealed, unsigned = verifier.state, bool(self._final_hash), self._unsigned
        if unsigned and not self._required.partial:
            raise Fault(state.length, NO_SIGNATURE)
        if unsigned and (verifier.secrets or not state.over):
            raise Fault(state.length, "it is an unsigned end, which can only follow a calling off with no secret")
        if sealed and not state.over:
            raise Fault(state.length - 1, "the log is sealed before the tournament's end")
        if sealed and not verifier.secrets:
            raise Fault(state.length - 1, "the secret is not the one that the first record commits to")
        if not (sealed or unsigned) and (state.over or not self._required.partial):
            cause = "the log has no seal, so it was cut off or the tournament is still in play"
            raise Fault(state.length, f"it is missing: {cause}")

    def _jobs(self, streams: Iterator[Iterable[bytes]]) -> Iterator[AuditJob]:
        # The tournament's log says whether a game may be unfinished. If that log fails, each game stands alone.
        required = replace(self._required, partial=True) if self.verifier else self._required
        for number, stream in enumerate(streams, start=1):
            job = AuditJob.of(stream, f"number {number} in the file", required, self._receipts, bool(self._keep))
            if job.entries or job.read_error:
                yield job

    def _compare(self, verdict: GameVerdict) -> Report:
        game_id = verdict.report.game_id
        is_a_copy = game_id in self._seen
        self._seen.add(game_id)
        try:
            if is_a_copy:
                raise Fault(0, "the file holds this game twice")
            if self.verifier and verdict.report.ok:
                self._check_game(self.verifier, verdict)
        except Fault as fault:
            return Report(game_id=game_id, seq=fault.seq, reason=fault.reason)
        return verdict.report

    def _check_game(self, verifier: TournamentVerifier, verdict: GameVerdict) -> None:
        state, report, (opening, result) = verifier.state, verdict.report, verdict.read()
        if (game := state.games.get(report.game_id)) is None:
            raise Fault(0, "the tournament never seated this game, so it has been added")
        if verdict.unsigned and self._final_hash:
            raise Fault(report.records, "it is an unsigned end, though the host had the key to seal the tournament")
        seated = next_records.seating(state, game)
        _allow_for_later_restores(seated.table, opening.table, state, verifier.seated_at[game.id])
        expected = next_records.game_opening(state.opening, seated, opening.dice_commitment)
        expected.rules_version, expected.rules_revision = opening.rules_version, opening.rules_revision
        if opening.table.terms_hash != state.terms_hash:
            raise Fault(0, "it was played under another first record of the tournament, so the terms have been changed")
        if opening != expected:
            field, seq = field_that_differs(opening, expected), verifier.seated_at[game.id]
            raise Fault(0, f"it does not have the {field} that the tournament gives it in record {seq}")
        if verifier.secrets:
            _check_dice(verifier.secrets, opening, verdict)
        for player_id, seq in verdict.removals.items():
            if (game.id, player_id) not in verifier.removals and state.over:
                raise Fault(seq, f"it resigns for {state.name_of(player_id)}, whom no act had taken out of the game")
        fined: Counter[str] = Counter()
        for player_id, seq in verdict.fines:
            fined[player_id] += 1
            if fined[player_id] > verifier.fines[game.id, player_id] and state.over:
                raise Fault(seq, f"it fines {state.name_of(player_id)}, which no act of a director called for")
        if (counts := game.certified) is None or counts.ruled:
            return
        if not report.finished:
            raise Fault(report.records, "it is missing: the game has a result, and yet its log has no seal")
        seq = verifier.decided_at[game.id]
        if counts.final_hash != result.final_hash:
            raise Fault(
                report.records - 1, f"the tournament counts another log of it in record {seq}, so it was swapped"
            )
        result.void_reason = counts.void_reason
        if counts != result:
            said, meant = result_in_words(state, counts), result_in_words(state, result)
            if said == meant:
                said, meant = f"[{field_that_differs(counts, result)}]", "another"
            self._faults.append(Fault(seq, f"it has {said} for game {game.id}, where the game's log gives {meant}"))
        elif not result.ranking:
            self._halted.append(game.id)

    def _report(self) -> TournamentReport:
        report = TournamentReport(tournament_id=self._id, games=tuple(self._games))
        if verifier := self.verifier:
            state = verifier.state
            report = replace(
                report,
                records=state.length,
                host_key=state.opening.host_key.hex(),
                notes=tuple(self._notes(verifier, self._check_for_gaps(verifier))),
                finished=bool(self._final_hash),
                final_hash=self._final_hash.hex(),
                terms=terms_in_words(state),
                leaders=tuple((state.name_of(line.player_id), line.points) for line in state.placed[:_LEADERS]),
                rounds=state.competition.round,
                interventions=tuple(verifier.interventions),
            )
        return self._with_the_first_fault(report)

    def _check_for_gaps(self, verifier: TournamentVerifier) -> list[str]:
        """Returns the games that may be absent: one that no host began can still be ruled on, or called off."""
        state = verifier.state
        absent = [game for game in state.games.values() if game.id not in self._seen]
        played = [game.id for game in absent if state.over and game.certified and not game.certified.ruled]
        if played:
            more = f", and so are {len(played) - 1:,} more" if played[1:] else ""
            self._faults.append(Fault(verifier.seated_at[played[0]], f"its game {played[0]} is missing{more}"))
        for game_id, signed in self._receipts.by_game.items() if self._receipts and state.over else ():
            is_its_own = game_id.startswith(f"{state.id}-") and state.opening.host_key in dict(signed)
            if is_its_own and game_id not in self._seen:
                seq = verifier.seated_at.get(game_id, state.length - 1)
                why = f"; the tournament was restored from a backup, {LOST}" if state.restores else ""
                self._faults.append(Fault(seq, f"the game {game_id} is missing, though there is a receipt for it{why}"))
        return [] if played else [game.id for game in absent]

    def _notes(self, verifier: TournamentVerifier, absent: list[str]) -> Iterator[str]:
        state = verifier.state
        if not state.over:
            yield "The tournament is unfinished: its lots and the source of its dice are unchecked, and it has no seal."
        elif not self._final_hash:
            yield UNSIGNED.replace("its dice", "its lots and the source of its dice")
        if state.cancel_reason:
            yield f"{'It was' if self._final_hash else 'It says that it was'} called off: {state.cancel_reason}"
        for record in state.restores:
            yield (
                f"It was restored in record {record.seq}, at {time_in_words(record.time_ms)}, from a backup of "
                f"{time_in_words(record.restored.backup_ms)}. Whatever was played or done in between was lost."
                + " The host chose a new secret for the dice from then on."
                * bool(record.restored.dice_commitment)
            )
        unchecked = {id_: None for id_ in absent if (result := state.games[id_].certified) and not result.ruled}
        if unchecked:
            yield f"The results of games that are not here are unchecked: {some_of(list(unchecked))}."
        if others := [id_ for id_ in absent if id_ not in unchecked]:
            why = "their own play counts for nothing" if state.over else "they may not have begun, or be hidden"
            yield f"The log seats games that are not here, and {why}: {some_of(others)}."
        if self._halted:
            yield f"The host halted {counted(len(self._halted), 'game')} without a result: {some_of(self._halted)}."
        if verifier.ratings_differ:
            yield "The ratings in its standings are not those that this rentier works out. They decide no place."


def _allow_for_later_restores(expected: TableRef, found: TableRef, state: TournamentState, seated_at: int) -> None:
    """A game begins after its seating, and any restore may have come in between."""
    if state.restores and seated_at < state.restores[0].seq:
        expected.after_restore = found.after_restore
    earlier = [0, *(each.time_ms for each in state.renewals if each.seq < seated_at)]
    later = [each.time_ms for each in state.renewals if each.seq > seated_at]
    expected.renewed_ms = found.renewed_ms if found.renewed_ms in later else earlier[-1]


def _check_dice(secrets: dict[int, bytes], opening: GameOpening, verdict: GameVerdict) -> None:
    for seq, time_ms, commitment in ((0, opening.table.renewed_ms, opening.dice_commitment), *verdict.renewals):
        if time_ms not in secrets or commitment != commitment_to(derive(secrets[time_ms], opening.table.dice_label)):
            raise Fault(seq, "its dice do not derive from the secret that the tournament committed to")
