"""Reports the seats in one partition's games to their players' home partitions, where gateways look them up."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import partial
from itertools import islice

from rentier.platform.clock import steady_clock
from rentier.platform.members import SHORT_POLL_MS, Members
from rentier.platform.peers import Games
from rentier.platform.retry import Retry
from rentier.platform.runtime.lease import PartitionLease
from rentier.v1.game_service_pb2 import ReportSeatingsRequest

_MOST_IN_A_REPORT = 2000
_Seat = tuple[str, str]
"""A player's id and a game's."""


@dataclass
class _Home:
    seats: dict[_Seat, None] = field(default_factory=dict)
    seated: dict[_Seat, bool] = field(default_factory=dict)  # not yet reported, each with whether its game is new
    ended: list[_Seat] = field(default_factory=list)  # not yet reported
    owner: str = ""  # who has had the reports so far
    is_reporting: bool = False
    sent_ms: int | None = None  # of the report that is under way
    reached_ms: int = field(default_factory=steady_clock)


class SeatingReports:
    def __init__(self, lease: PartitionLease, games: Games, members: Members, home_of: Callable[[str], int]) -> None:
        self.home_of, self.members = home_of, members
        self._lease, self._games = lease, games
        self._homes: defaultdict[int, _Home] = defaultdict(_Home)

    def add(self, game_id: str, player_ids: Iterable[str], *, is_new: bool) -> None:
        for player_id in player_ids:
            if (number := self.home_of(player_id)) != self._lease.partition.number:
                home, seat = self._homes[number], (player_id, game_id)
                if seat not in home.seats:
                    home.seats[seat], home.seated[seat] = None, is_new
                    self._start_reporting(number)

    def remove(self, game_id: str, player_ids: Iterable[str]) -> None:
        for player_id in player_ids:
            number, seat = self.home_of(player_id), (player_id, game_id)
            if (home := self._homes.get(number)) and seat in home.seats:
                del home.seats[seat]
                home.ended.append(seat)
                self._start_reporting(number)

    def report_to_new_owners(self) -> None:
        for number in self._homes:
            if self._has_moved(number):
                self._start_reporting(number)

    def unreachable_homes(self) -> dict[int, int]:
        """Those whose players might not find their games here, each with the time since which that is so."""
        now_ms, since_ms = steady_clock(), {}
        for number, home in self._homes.items():
            is_late = home.sent_ms is not None and now_ms - home.sent_ms > SHORT_POLL_MS
            if home.seats and (is_late or home.owner not in ("", self.members.owner_of(number))):
                since_ms[number] = home.reached_ms = min(home.reached_ms, self.members.silent_since_ms(number))
            else:
                home.reached_ms = home.sent_ms or now_ms
        return since_ms

    def _has_moved(self, number: int) -> bool:
        home = self._homes[number]
        return bool(home.seats and home.owner) and self.members.owner_of(number) not in ("", home.owner)

    def _start_reporting(self, number: int) -> None:
        if not self._homes[number].is_reporting:
            self._homes[number].is_reporting = True
            self._lease.spawn(self._report_all(number))

    async def _report_all(self, number: int) -> None:
        home, retry = self._homes[number], Retry(0.02, 0.5)
        while home.seated or home.ended or self._has_moved(number):
            await self._report(number, home)
            if not (home.seated or home.ended) and self._has_moved(number):
                await retry.pause()  # the coordinator and the directory disagree, which does not last
        home.is_reporting = False

    async def _report(self, number: int, home: _Home) -> None:
        request = ReportSeatingsRequest(partition=number, moved=self._has_moved(number))
        for seat in list(islice(home.seated, _MOST_IN_A_REPORT)):
            request.seated.add(player_id=seat[0], game_id=seat[1], is_new=home.seated.pop(seat))
        if not home.seated:  # or a seat might be taken back before it is reported
            for player_id, game_id in home.ended:
                request.ended.add(player_id=player_id, game_id=game_id)
            home.seated, home.ended = {}, []
        home.sent_ms = steady_clock()
        await self._lease.durable()
        response = await Retry(0.02, 0.5, when=lambda _: True).call(partial(self._games.report_seatings, request))
        if home.owner not in ("", response.owner):
            home.seated = dict.fromkeys(home.seats, False) | home.seated
        home.owner, home.sent_ms = response.owner, None
