"""A ladder's state, and how each record changes it."""

from collections import defaultdict

from rentier.domain.ladder.settings import FORMAT_VERSION
from rentier.domain.ladder.tally import Tally
from rentier.errors import DamagedLogError
from rentier.text.words import fold
from rentier.v1 import ladder_pb2 as api
from rentier.v1.game_pb2 import Seat
from rentier.v1.ladder_log_pb2 import (
    MATCH_KIND_FINAL,
    MATCH_KIND_LADDER,
    MATCH_KIND_TRIAL,
    LadderAct,
    LadderRecord,
    Match,
    MatchEnded,
    Rated,
    Submitted,
    Tried,
)
from rentier.v1.ladder_pb2 import Version
from rentier.v1.ladder_service_pb2 import LadderSnapshot


class LadderState:
    """It grows with the entrants and their submissions, and not with the games."""

    def __init__(self, stored: LadderSnapshot) -> None:
        self.first = LadderRecord.FromString(stored.first.SerializeToString())
        self.id, self.opening = self.first.ladder_id, self.first.opening
        if self.opening.format_version > FORMAT_VERSION:
            raise DamagedLogError(f"Ladder {self.id} needs a newer rentier.")
        self.settings = self.opening.settings  # acts change it
        self.house = range(1, len(self.opening.house_bots) + 1)  # their versions
        self.length, self.paused = stored.length, stored.paused
        self.closing = stored.closing if stored.HasField("closing") else None

        self.entrants: dict[str, Seat] = {}
        self.id_by_name: dict[str, str] = {fold(seat.name): "" for seat in self.opening.house_bots}  # folded
        self.disqualified = set(stored.disqualified)
        self.versions: dict[int, Version] = {}
        self.versions_of = defaultdict[str, list[Version]](list)  # by entrant, oldest first
        self.chosen: dict[str, Version] = {}  # by entrant
        self.pending: dict[int, Version] = {}
        for seat in stored.entrants:
            self._enter(seat)
        for version in stored.versions:
            self._add(version)

        self.drawn, self.last_drawn_ms = stored.drawn, stored.last_drawn_ms
        self.in_play = {match.number: match for match in stored.in_play}
        self.ladder, self.final = Tally(stored.ladder), Tally(stored.final)
        self.final_began = stored.final_began if stored.HasField("final_began") else None
        self.final_tables_done = set(stored.final_tables_done)

    @classmethod
    def opened(cls, first: LadderRecord) -> "LadderState":
        house = [
            Version(version=number, player_id=seat.player_id, state=api.VERSION_STATE_ACCEPTED)
            for number, seat in enumerate(first.opening.house_bots, start=1)
        ]
        return cls(LadderSnapshot(first=first, length=1, versions=house))

    def snapshot(self) -> LadderSnapshot:
        """All but `head`, which only the stored entries give."""
        return LadderSnapshot(
            first=self.first,
            length=self.length,
            entrants=self.entrants.values(),
            versions=self.versions.values(),
            disqualified=sorted(self.disqualified),
            drawn=self.drawn,
            in_play=self.in_play.values(),
            ladder=self.ladder.snapshot(),
            final=self.final.snapshot(),
            final_began=self.final_began,
            final_tables_done=sorted(self.final_tables_done),
            paused=self.paused,
            closing=self.closing,
            last_drawn_ms=self.last_drawn_ms,
        )

    @property
    def over(self) -> bool:
        return self.closing is not None

    @property
    def tally(self) -> Tally:
        """The one that matches count for now."""
        return self.final if self.final_began else self.ladder

    @property
    def playing(self) -> list[int]:
        """The entrants' versions that play, in ascending order."""
        return sorted(version.version for version in self.chosen.values())

    def phase(self, now_ms: int) -> api.LadderPhase:
        if self.closing is not None:
            return api.LADDER_PHASE_CALLED_OFF if self.closing.cancel_reason else api.LADDER_PHASE_FINISHED
        if self.final_began:
            return api.LADDER_PHASE_FINAL
        return api.LADDER_PHASE_CLOSING if 0 < self.settings.deadline_ms <= now_ms else api.LADDER_PHASE_OPEN

    def seat_of(self, version: int) -> Seat:
        """Of its entrant or house bot."""
        if version in self.house:
            return self.opening.house_bots[version - 1]
        return self.entrants[self.versions[version].player_id]

    def apply(self, record: LadderRecord) -> None:
        self.length += 1
        match record.WhichOneof("fact"):
            case "entered":
                self._enter(record.entered)
            case "submitted":
                self._submit(record.submitted, record.time_ms)
            case "match_drawn":
                self._draw(record.match_drawn, record.time_ms)
            case "match_ended":
                self._end(record.match_ended)
            case "tried":
                self._judge(record.tried)
            case "rated":
                self._rate(record.rated)
            case "act":
                self._act(record.act)
            case "final_began":
                self.final_began = record
            case "closing":
                self.closing = record.closing
            case _ if not record.seal:
                raise DamagedLogError(f"Record {record.seq} of ladder {self.id} needs a newer rentier.")

    def _enter(self, seat: Seat) -> None:
        self.entrants[seat.player_id], self.id_by_name[fold(seat.name)] = seat, seat.player_id

    def _submit(self, submitted: Submitted, time_ms: int) -> None:
        version = Version(version=submitted.version, player_id=submitted.player_id, submitted_ms=time_ms)
        version.code_hash, version.size_bytes = submitted.code_hash, submitted.size_bytes
        version.submission, version.state = len(self.versions_of[submitted.player_id]) + 1, api.VERSION_STATE_PENDING
        self._add(version)

    def _add(self, version: Version) -> None:
        self.versions[version.version] = version
        self.versions_of[version.player_id].append(version)
        if version.chosen:
            self.chosen[version.player_id] = version
        if version.state == api.VERSION_STATE_PENDING:
            self.pending[version.version] = version

    def _draw(self, match: Match, time_ms: int) -> None:
        self.drawn, self.in_play[match.number] = match.number, match
        if match.kind == MATCH_KIND_LADDER:
            self.last_drawn_ms = time_ms

    def _end(self, ended: MatchEnded) -> None:
        match = self.in_play.pop(ended.number)
        if ended.void_reason:
            return
        if match.kind == MATCH_KIND_TRIAL:
            self.versions[match.versions[0]].trial = match.number
            return
        self.tally.count(ended.games)
        for failure in ended.failures:
            self.versions[failure.version].last_failure.CopyFrom(failure)
        for version, _ in {(failure.version, failure.game_id) for failure in ended.failures}:
            self.versions[version].failed_games += 1
        if match.kind == MATCH_KIND_FINAL:
            self.final_tables_done.add(match.final_table)
            return
        for number in match.versions:
            self.versions[number].games, self.versions[number].wins = (
                self.ladder.games[number],
                self.ladder.wins[number],
            )

    def _judge(self, tried: Tried) -> None:
        version = self.pending.pop(tried.version)
        version.reason = tried.reason
        version.state = api.VERSION_STATE_FAILED if tried.reason else api.VERSION_STATE_ACCEPTED
        later = self.versions_of[version.player_id][version.submission :]
        if not tried.reason and not any(each.state == api.VERSION_STATE_ACCEPTED for each in later):
            self._choose(version)

    def _rate(self, rated: Rated) -> None:
        self.tally.rated, self.tally.unrated_matches = rated, 0
        for line in () if self.final_began else rated.ratings:
            self.versions[line.version].rating.CopyFrom(line)

    def _act(self, act: LadderAct) -> None:
        match act.WhichOneof("kind"):
            case "deadline_ms":
                self.settings.deadline_ms = act.deadline_ms
            case "open_to_code":
                self.settings.open_to_code = act.open_to_code
            case "paused":
                self.paused = act.paused
            case "choose":
                self._choose(self.versions[act.choose])
            case "disqualify":
                self._disqualify(act.disqualify)
            case None:
                raise DamagedLogError(f"An act of ladder {self.id} needs a newer rentier.")

    def _choose(self, version: Version) -> None:
        if earlier := self.chosen.get(version.player_id):
            earlier.chosen = False
        self.chosen[version.player_id], version.chosen = version, True

    def _disqualify(self, player_id: str) -> None:
        self.disqualified.add(player_id)
        self.chosen.pop(player_id, None)
        for version in self.versions_of[player_id]:
            version.chosen = False
            if version.version in self.pending:
                self._judge(Tried(version=version.version, reason="Its entrant was disqualified."))
