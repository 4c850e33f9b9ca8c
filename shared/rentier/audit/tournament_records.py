"""Checks each of a tournament's own records against what its terms, results and acts call for."""

from collections import Counter
from collections.abc import Iterator
from itertools import chain
from math import isclose

from rentier.audit.discrepancy import difference
from rentier.audit.reports import Intervention
from rentier.domain.tournament import TournamentState, next_records
from rentier.domain.tournament.holds import hold_on
from rentier.domain.tournament.placings import placings
from rentier.domain.tournament.state import A_PLAYERS_OWN, version_fault
from rentier.domain.tournament.wording import act_in_words
from rentier.errors import DamagedLogError
from rentier.records.chain import Fault
from rentier.records.dice import commitment_to
from rentier.text.words import fold
from rentier.v1.game_pb2 import CONTROL_OUTSIDE
from rentier.v1.tournament_pb2 import Placed, TournamentRecord

# TournamentState does not check its records, so an inconsistent log makes it raise one of these.
_INCONSISTENT = (LookupError, ValueError, ArithmeticError, OSError)


class TournamentVerifier:
    """Give `take` each record after the first, without the seal. Every method raises a `Fault`."""

    def __init__(self, first: TournamentRecord) -> None:
        if not first.HasField("opening"):
            raise Fault(0, "it is not the opening of a tournament")
        if fault := version_fault(first.opening):
            raise Fault(0, fault)
        try:
            self.state = TournamentState(first)
        except _INCONSISTENT as error:
            raise Fault(0, f"nobody could play by its terms: {str(error).removesuffix('.')}") from None
        self.secrets: dict[int, bytes] = {}  # once revealed: the first under 0, and a restore's under its time
        self.interventions: list[Intervention] = []
        self.seated_at: dict[str, int] = {}
        self.decided_at: dict[str, int] = {}  # the first result
        self.removals: set[tuple[str, str]] = set()  # a game, and a player
        self.fines: Counter[tuple[str, str]] = Counter()  # likewise
        self.ratings_differ = False
        self._entered_at: list[int] = []
        self._entries_expected = self._updates_expected = 0
        self._expected: Iterator[TournamentRecord] = iter(())

    def take(self, record: TournamentRecord) -> None:
        try:
            self._check(record)
            self.state.apply(record)
            self._note(record)
        except DamagedLogError:
            raise Fault(record.seq, "it holds something that needs a newer rentier") from None
        except _INCONSISTENT:
            raise Fault(record.seq, "it names a player, a game or a protest in a way that cannot be") from None

    def _check(self, record: TournamentRecord) -> None:
        state, kind = self.state, record.WhichOneof("fact")
        if state.over or kind == "opening":
            raise Fault(record.seq, "it comes after the tournament's last record, or opens the tournament again")
        if record.act.own and record.act.WhichOneof("kind") not in A_PLAYERS_OWN:
            raise Fault(record.seq, "it is marked as a player's own act, which only a director can do")
        if expected := next(self._expected, None):
            self._require(record, expected)
        elif self._entries_expected or kind == "entered":
            self._check_entry(record)
        elif self._updates_expected or kind == "tags_updated":
            if not (self._updates_expected and kind == "tags_updated"):
                raise Fault(record.seq, "it does not fit the number of entrants that a director's act has updated")
            self._updates_expected -= 1
        elif kind in ("round_began", "placed"):
            self._move_on(record)
            self._require(record, next(self._expected))
        elif kind in ("table_seated", "table_drawn", "bye"):
            table = record.table_seated.table.table
            if not (game := state.to_seat.get(table) or state.drawn.get(table)):
                raise Fault(record.seq, "it gives out a place that no round, replay or rotation calls for")
            self._require(record, TournamentRecord(table_seated=next_records.late_seating(state, game)))
        elif kind == "table_decided":
            if record.table_decided.ruled or record.table_decided.game_id not in state.in_play:
                raise Fault(record.seq, "it gives a result that follows from no game in play, and from no ruling")
        elif kind == "closing":
            expired = not state.competition.round and 0 < state.opening.admission.expires_ms <= record.time_ms
            if not (expired and record.closing.cancel_reason):
                raise Fault(record.seq, "it ends the tournament, which has no final standings and was not called off")

    def _check_entry(self, record: TournamentRecord) -> None:
        state, entrant = self.state, record.entered.entrant
        if not record.HasField("entered"):
            raise Fault(record.seq, "it stands where a director's new entrant is due")
        if not (self._entries_expected or not state.competition.round or state.is_open_to_all):
            raise Fault(record.seq, f"it enters {entrant.name} when registration is closed, and no director did so")
        if entrant.player_id in state.number_of or fold(entrant.name) in state.number_by_name:
            raise Fault(record.seq, f"it enters {entrant.name} a second time")
        self._entries_expected = max(0, self._entries_expected - 1)
        self._entered_at.append(record.seq)

    def _move_on(self, record: TournamentRecord) -> None:
        state = self.state
        if (hold := hold_on(state, record.time_ms)) and (hold.reason or not record.act.HasField("advance")):
            raise Fault(record.seq, f'it moves the tournament on too soon: "{hold.sentence}"')
        if state.competition.has_next_round:
            self._expected = next_records.next_round(state)
        else:
            standings = (TournamentRecord(placed=line) for line in placings(state))
            self._expected = chain(standings, [TournamentRecord(closing={})])

    def _require(self, record: TournamentRecord, expected: TournamentRecord) -> None:
        kind = str(expected.WhichOneof("fact"))
        is_drawn = record.HasField("table_drawn") and kind == "table_seated"
        if is_drawn or record.HasField(kind):
            found, wanted = getattr(record, "table_drawn" if is_drawn else kind), getattr(expected, kind)
            if kind == "placed":
                self._allow_for_rounding(found, wanted)
            elif kind == "closing":
                wanted.dice_secret, wanted.renewed_secrets[:] = found.dice_secret, found.renewed_secrets
            if found == wanted:
                return
        raise Fault(record.seq, difference(self.state, record, expected))

    def _allow_for_rounding(self, found: Placed, wanted: Placed) -> None:
        """Ratings come from a library, whose later releases may compute them otherwise, and they decide no place."""
        if len(found.tie_breaks) == len(wanted.tie_breaks) and all(map(isclose, found.tie_breaks, wanted.tie_breaks)):
            wanted.tie_breaks[:] = found.tie_breaks
        if found.HasField("rating"):
            given, computed = found.rating, wanted.rating
            self.ratings_differ |= not (isclose(given.mu, computed.mu) and isclose(given.sigma, computed.sigma))
            wanted.rating.CopyFrom(given)
        else:
            wanted.ClearField("rating")

    def _note(self, record: TournamentRecord) -> None:
        match record.WhichOneof("fact"):
            case "table_seated":
                seated = record.table_seated
                self.seated_at[seated.game_id] = record.seq
                self.removals.update((seated.game_id, player_id) for player_id in seated.removed)
            case "table_decided":
                self.decided_at.setdefault(record.table_decided.game_id, record.seq)
            case "act" if not record.act.HasField("create"):
                self._note_act(record)
            case "closing":
                self._check_secret(record)

    def _note_act(self, record: TournamentRecord) -> None:
        act, state, kind = record.act, self.state, str(record.act.WhichOneof("kind"))
        text, details = act_in_words(state, act), getattr(act, kind)
        by = state.name_of(details.player) if act.own else act.by
        self.interventions.append(
            Intervention(seq=record.seq, time_ms=record.time_ms, by=by, own=act.own, text=text, why=act.why)
        )
        match kind:
            case "enter":
                self._entries_expected, self._updates_expected = details.entered, details.updated
            case "advance":
                self._move_on(record)
            case "rule" | "correct":
                self._expected = iter(
                    [TournamentRecord(table_decided=next_records.ruled_result(state, details, act.why))]
                )
            case "cancel":
                self._expected = iter([TournamentRecord(closing={"cancel_reason": act.why})])
            case "withdraw" | "disqualify":
                self.removals.add((details.game_id, details.player))
            case "fine":
                self.fines[details.game_id, details.player] += 1

    def _check_secret(self, closing: TournamentRecord) -> None:
        secret, opening = closing.closing.dice_secret, self.state.opening
        if closing.closing.cancel_reason and not secret:
            return  # the host had lost its key, which only an unsigned end can follow
        if commitment_to(secret) != opening.dice_commitment:
            raise Fault(closing.seq, "the secret is not the one that the first record commits to")
        for seq, entered in zip(self._entered_at, self.state.entries, strict=True):
            seat = entered.entrant
            if entered.lot != next_records.lot_of(secret, seat.player_id):
                raise Fault(seq, f"the lot of {seat.name} is not the one that the secret gives")
            if seat.control != CONTROL_OUTSIDE and seat.nonce != next_records.hosted_nonce(secret, seat.player_id):
                raise Fault(seq, f"the nonce of {seat.name}, a bot of the host's, is not the one that the secret gives")
        renewals, renewed = self.state.renewals, closing.closing.renewed_secrets
        if list(map(commitment_to, renewed)) != [each.restored.dice_commitment for each in renewals]:
            raise Fault(closing.seq, "the renewed secrets are not those that its restores commit to")
        self.secrets = dict(zip((each.time_ms for each in renewals), renewed, strict=True)) | {0: secret}
