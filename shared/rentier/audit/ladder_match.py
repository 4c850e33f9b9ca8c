"""Packs the audit of one match of a ladder as a job that another process can do."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from rentier.audit.discrepancy import field_that_differs
from rentier.audit.game import Requirements
from rentier.audit.history import History
from rentier.audit.receipts import Receipts
from rentier.audit.reports import TournamentReport
from rentier.audit.tournament import TournamentAudit
from rentier.domain.ladder.matches import player_id_of
from rentier.domain.tournament import TournamentState
from rentier.v1.game_pb2 import CONTROL_OUTSIDE, Seat
from rentier.v1.ladder_log_pb2 import MatchEnded
from rentier.v1.tournament_pb2 import Terms
from rentier.v1.tournament_service_pb2 import AnnounceTournamentRequest


@dataclass(frozen=True)
class Claimed:
    """What record `seq` of the ladder's log, and those before it, say of a match. The messages are encoded."""

    seq: int
    announcement: bytes
    result: bytes


@dataclass(frozen=True)
class MatchVerdict:
    """`fault` is a clause that can follow the match's name, and `seq` the ladder's record that counts the match."""

    report: TournamentReport
    seq: int = 0
    fault: str = ""
    added_ms: Counter[str] = field(default_factory=Counter)  # to the time bank, by name
    histories: list[History] = field(default_factory=list)


@dataclass(frozen=True)
class MatchJob:
    """With nothing `claimed`, the match is judged as any tournament is."""

    name: str
    streams: list[list[bytes]]
    required: Requirements
    receipts: Receipts | None
    claimed: Claimed | None
    compared: bool

    def judge(self) -> MatchVerdict:
        histories: list[History] = []
        audit = TournamentAudit(self.name, self.required, self.receipts, histories.append if self.compared else None)
        report = audit.run(iter(self.streams), jobs=1)
        if self.claimed is None:
            return MatchVerdict(report, histories=histories)
        if report.reason or audit.verifier is None:
            return MatchVerdict(report, self.claimed.seq, f"fails at its own record {report.seq}: {report.reason}")
        state = audit.verifier.state
        fault = next(_differences(state, report, self.claimed), "")
        return MatchVerdict(report, self.claimed.seq, fault, _added_time(state), histories)


def _added_time(state: TournamentState) -> Counter[str]:
    added_ms: Counter[str] = Counter()
    for added in (record.act.add_time for record in state.acts if record.act.HasField("add_time")):
        added_ms[state.name_of(added.player) if added.player else "every player"] += added.span_ms
    return added_ms


def _differences(state: TournamentState, report: TournamentReport, claimed: Claimed) -> Iterator[str]:
    announced, result = (
        AnnounceTournamentRequest.FromString(claimed.announcement),
        MatchEnded.FromString(claimed.result),
    )
    if (terms := _without_scoring(state.terms)) != (wanted := _without_scoring(announced.terms)):
        yield f"was not played with the ladder's {field_that_differs(terms, wanted)}"
    if state.opening.seeded:
        yield "has dice from a seed, so whoever chose the seed could choose them"
    yield from _differences_in_seats([entry.entrant for entry in state.entries], list(announced.entrants))
    only_time = {record.seq for record in state.acts if record.act.HasField("add_time")}
    for act in (each for each in report.interventions if each.seq not in only_time):
        yield f"had an intervention in its own record {act.seq}: {act.by or 'somebody'} {act.text}"
    if state.cancel_reason or state.restores:
        yield "was called off or restored from a backup, and so cannot count"
    if report.final_hash != result.final_hash.hex():
        yield "does not have the final hash that the ladder gives it, so it was swapped"
    if list(state.games) != [game.game_id for game in result.games]:
        yield "does not have the games that the ladder gives it"
    for game in result.games:
        decided = state.games[game.game_id].result
        said, meant = list(map(player_id_of, game.ranking)), list(decided.ranking if decided else ())
        if said != meant:
            orders = [", ".join(map(state.name_of, order)) or "no result" for order in (said, meant)]
            yield f"is counted with the order {orders[0]} in game {game.game_id}, whose log gives {orders[1]}"


def _differences_in_seats(found: list[Seat], wanted: list[Seat]) -> Iterator[str]:
    if [seat.player_id for seat in found] != [seat.player_id for seat in wanted]:
        yield "does not seat the versions that were drawn for it"
    for seat, expected in zip(found, wanted, strict=True):
        if expected.control != CONTROL_OUTSIDE:
            expected.nonce = seat.nonce  # the tournament's audit derives it from the secret
        if seat.bot_hash != expected.bot_hash:
            yield f"names other code for {expected.name} than the ladder does"
        if seat != expected:
            yield f"does not give {expected.name} the {field_that_differs(seat, expected)} that the ladder does"


def _without_scoring(terms: Terms) -> Terms:
    """A ladder counts each game's order, so a match's points and tie-breaks decide nothing."""
    rest = Terms.FromString(terms.SerializeToString())
    rest.ClearField("points")
    rest.ClearField("tie_breaks")
    return rest
