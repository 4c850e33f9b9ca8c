"""A tournament's spans last as long as they say, and its set times follow the wall clock."""

import asyncio
from types import SimpleNamespace

from rentier.audit.tournament_records import TournamentVerifier
from rentier.gateway.setup import terms_of
from rentier.platform.clock import system_clock
from rentier.platform.log import AUDITS, TOURNAMENTS, Entry, EntryBatch, Partition
from rentier.platform.runtime.countdown import LEAST_AFTER_RESTART_MS
from rentier.platform.runtime.idle import IDLE_MS
from rentier.platform.runtime.live import LiveIndex
from rentier.records.keys import Keyring
from rentier.tournament.aggregate import Host
from rentier.tournament.creation import new_for_entries
from rentier.tournament.handler import TournamentHandler
from rentier.v1.certificate_pb2 import Certificate
from rentier.v1.game_pb2 import CONTROL_HOUSE_BOT, Seat
from rentier.v1.lobby_pb2 import Setup
from rentier.v1.storage_pb2 import Place
from rentier.v1.tournament_pb2 import TournamentRecord
from rentier.v1.tournament_service_pb2 import AnnounceTournamentRequest
from tests.support.games import KEY
from tests.support.wall_clock import HOUR_MS, MINUTE_MS

DAY_MS = 24 * HOUR_MS


class Hosted:
    """One round for two seats, in the real partition handler."""

    def __init__(self, time, bots=2, **regulations):
        terms = terms_of(Setup(), "swiss", 1)
        terms.regulations.MergeFrom(type(terms.regulations)(**regulations))
        seats = [Seat(name=f"bot {n}", bot="buyer", control=CONTROL_HOUSE_BOT) for n in range(bots)]
        request = AnnounceTournamentRequest(terms=terms, entrants=seats, admission={"seats": 2})
        self.application, self.time, self.entries = new_for_entries(request, "", system_clock()), time, []
        self.restart()
        self.handler.open(self.application, bytes(32), {})

    def restart(self):
        async def read(partition, start, stop):
            self.reads += 1
            return EntryBatch(partition, start, stop, self.entries[start:stop])

        def add(key, value):
            self.entries.append(Entry(len(self.entries), key, value))
            self.index.note(len(self.entries), {key: value})

        checkpoint, self.reads = Place(offset=len(self.entries)), 0
        if self.entries:
            self.index.list_in(checkpoint)
        self.index = LiveIndex(SimpleNamespace(read=read), Partition(TOURNAMENTS, 0), checkpoint, lambda: None)
        lease = SimpleNamespace(partition=self.index.partition, add=add, index_of=lambda _: self.index)
        lease.spawn, lease.durable = asyncio.run, lambda: asyncio.sleep(0)
        lease.until = lambda condition: asyncio.sleep(0)
        live = asyncio.run(self.index.read(self.index.in_memory()))
        self.handler = TournamentHandler(lease, Host(Keyring([KEY]), system_clock, 0))
        list(self.handler.restoring(live))

    def state(self):
        """As an audit finds it."""
        first, *records = (TournamentRecord.FromString(entry.value) for entry in self.entries)
        verifier = TournamentVerifier(first)
        for record in records:
            if not record.seal:
                verifier.take(record)
        return verifier.state

    def end_the_game(self):
        state = self.state()
        [game] = state.in_play.values()
        result = Certificate(game_id=game.id, ranking=map(state.id_of, game.seats), worth=[2, 1])
        result.table.tournament_id = state.id
        batch = EntryBatch(Partition(AUDITS, 0), 0, 1, [Entry(0, game.id, result.SerializeToString())])
        asyncio.run(self.handler.prepare(batch))
        self.handler.react(batch)

    def after(self, span_ms):
        self.time.advance(span_ms)
        self.handler.work()
        return self.state()

    def leave_idle(self):
        """Returns how long that took."""
        for _ in range(2):
            self.after(IDLE_MS)
        assert self.index.is_unloaded(self.application.tournament_id)
        return 2 * IDLE_MS

    def assert_ends_after(self, span_ms):
        assert not self.after(0).over
        assert not self.after(span_ms - 1).over
        assert self.after(1).over


def test_the_time_for_protests_lasts_as_long_as_it_says(frozen, step_ms):
    event = Hosted(frozen, protest_ms=5 * MINUTE_MS)
    event.end_the_game()
    event.after(MINUTE_MS)
    frozen.step(step_ms)
    event.assert_ends_after(4 * MINUTE_MS)


def test_a_restart_gives_a_short_time_for_protests_afresh(frozen, step_ms):
    event = Hosted(frozen, protest_ms=5 * MINUTE_MS)
    event.end_the_game()
    frozen.step(step_ms)
    event.restart()
    event.assert_ends_after(5 * MINUTE_MS)


def test_a_restart_does_not_prolong_a_long_time_for_protests(frozen):
    event = Hosted(frozen, protest_ms=DAY_MS)
    event.end_the_game()
    event.after(20 * HOUR_MS)
    event.restart()
    event.assert_ends_after(4 * HOUR_MS)


def test_an_event_that_never_fills_is_called_off_after_its_time_and_no_other(frozen, step_ms):
    event = Hosted(frozen, bots=1)
    span_ms = event.application.admission.expires_ms - system_clock()
    frozen.step(1000 * step_ms)
    event.assert_ends_after(span_ms)
    assert event.state().cancel_reason == "it did not start in time"


def test_a_restart_with_a_fast_clock_does_not_call_an_event_off_at_once(frozen):
    event = Hosted(frozen, bots=1)
    frozen.step(400 * DAY_MS)
    event.restart()
    event.assert_ends_after(LEAST_AFTER_RESTART_MS)


def test_a_round_starts_at_its_set_time_once_the_clock_is_put_right(frozen, step_ms):
    start_ms = system_clock() + DAY_MS
    frozen.step(step_ms)
    event = Hosted(frozen, round_starts_ms=[start_ms])
    event.after(HOUR_MS)
    frozen.step(-step_ms)
    assert not event.after(23 * HOUR_MS - 1).in_play
    assert event.after(1).in_play


def test_a_round_whose_time_came_while_the_machine_slept_starts_when_it_wakes(frozen):
    event = Hosted(frozen, round_starts_ms=[system_clock() + HOUR_MS])
    frozen.step(8 * HOUR_MS)
    assert event.after(0).in_play


def test_an_unloaded_tournament_counts_a_result_and_keeps_its_time_for_protests(frozen, step_ms):
    event = Hosted(frozen, protest_ms=30 * MINUTE_MS)
    event.leave_idle()
    event.end_the_game()
    idle_ms = event.leave_idle()
    frozen.step(step_ms)
    event.assert_ends_after(30 * MINUTE_MS - idle_ms)


def test_a_restart_reads_no_unloaded_event_and_calls_it_off_on_time(frozen):
    event = Hosted(frozen, bots=1)
    event.leave_idle()
    event.restart()
    left_ms = event.application.admission.expires_ms - system_clock()
    event.after(left_ms - 1)
    assert event.reads == 0
    event.assert_ends_after(1)


def test_a_restart_with_a_fast_clock_does_not_call_an_unloaded_event_off_at_once(frozen):
    event = Hosted(frozen, bots=1)
    event.leave_idle()
    frozen.step(400 * DAY_MS)
    event.restart()
    event.assert_ends_after(LEAST_AFTER_RESTART_MS)
