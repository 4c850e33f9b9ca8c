import asyncio
import weakref
from types import SimpleNamespace

import pytest

from rentier.domain.pairing.competition import Competition
from rentier.domain.tournament import TournamentState
from rentier.errors import ConflictError, InputError, NotOwnerError
from rentier.platform import slices
from rentier.platform.log import TOURNAMENTS
from rentier.platform.paging import every_page
from rentier.platform.runtime.lease import PartitionLease
from rentier.tournament import handler, large_fields, reports
from rentier.tournament.aggregate import TournamentAggregate
from rentier.tournament.handler import TournamentHandler
from rentier.tournament.tags import Tagger
from rentier.v1 import tournament_service_pb2 as api
from rentier.v1.tournament_pb2 import TournamentRecord
from tests.services.test_tournament import host, host_elsewhere
from tests.support.hosting import application, audit_stored, streams, until

pytestmark = pytest.mark.long


@pytest.fixture
def small_is_large(monkeypatch):
    monkeypatch.setattr(large_fields, "LARGE_FIELD", 4)


@pytest.fixture
def pairing(monkeypatch, small_is_large):
    """Holds each pairing back until it may go on."""
    gate, pair = SimpleNamespace(begun=asyncio.Event(), may_go_on=asyncio.Event()), large_fields.pair

    async def when_allowed(snapshot):
        gate.begun.set()
        await gate.may_go_on.wait()
        return await pair(snapshot)

    monkeypatch.setattr(large_fields, "pair", when_allowed)
    return gate


def by_hand(entrants, rounds=1):
    request = application(entrants, rounds, max_rounds=1)
    request.terms.regulations.manual = True
    return request


def direct(services, id_, **act):
    return asyncio.create_task(services.tournament.direct(api.DirectRequest(tournament_id=id_, act=act)))


async def facts_in(log):
    [entries] = (await streams(log, TOURNAMENTS)).values()
    records = map(TournamentRecord.FromString, entries)
    return [record.act.WhichOneof("kind") or record.WhichOneof("fact") for record in records]


async def test_a_worker_gives_the_same_tables_and_standings_as_the_host_itself(services, tmp_path, monkeypatch):
    request = application(13, max_rounds=1)
    expected = await host_elsewhere(tmp_path / "other", request)
    monkeypatch.setattr(large_fields, "LARGE_FIELD", 4)
    assert await host(services, request) == expected
    report = await audit_stored(services, expected[1][0].game_id.partition("-")[0])
    assert (report.ok, report.notes) == (True, ())


async def test_no_step_of_the_loop_pairs_ranks_or_applies_more_than_a_slice_of_records(
    make_services, small_is_large, monkeypatch
):
    applied, most, apply = 0, 0, TournamentState.apply

    def counting(state, record):
        nonlocal applied
        applied += 1
        apply(state, record)

    def run_and_count(handle, run=asyncio.Handle._run):
        nonlocal most
        before = applied
        run(handle)
        most = max(most, applied - before)

    monkeypatch.setattr(TournamentState, "apply", counting)
    monkeypatch.setattr(slices, "steady_clock", lambda: applied)  # a record takes a millisecond
    monkeypatch.setattr(asyncio.Handle, "_run", run_and_count)
    for name in ("pair", "standings", "ratings"):
        monkeypatch.delattr(Competition, name)

    request = by_hand(160)
    request.terms.regulations.games_at_once = 2  # so that few results come at once
    async with (services := make_services()).running():
        id_ = (await services.tournament.open_tournament(request)).tournament_id
        await direct(services, id_, advance={})

        async def is_played():
            return not (await services.tournament.get_agenda(api.GetAgendaRequest(tournament_id=id_))).in_play

        await until(is_played)
    async with (services := make_services()).running():
        live = await services.tournament.list_standings(api.ListStandingsRequest(tournament_id=id_))
        await direct(services, id_, advance={})
        final = await services.tournament.list_standings(api.ListStandingsRequest(tournament_id=id_))
    assert (live.final, final.final, live.total, live.standings) == (False, True, 160, final.standings)
    assert slices.SLICE_MS <= most <= 2 * slices.SLICE_MS


async def test_an_act_that_comes_meanwhile_follows_the_whole_round_which_is_one_commit(
    services, log, pairing, monkeypatch
):
    commits, take = [], PartitionLease.take
    monkeypatch.setattr(PartitionLease, "take", lambda lease: commits.append(taken := take(lease)) or taken)
    monkeypatch.setattr(slices, "SLICE_MS", 0)
    async with services.running("tournament"):
        id_ = (await services.tournament.open_tournament(by_hand(12))).tournament_id
        start = direct(services, id_, advance={}, request_id="1")
        await pairing.begun.wait()
        again, leave = (
            direct(services, id_, advance={}, request_id="1"),
            direct(services, id_, withdraw={"player": "p1"}),
        )
        await services.tournament.open_tournament(application(2))
        assert not any(each.done() for each in (start, again, leave))
        pairing.may_go_on.set()
        assert [each.seq for each in await asyncio.gather(start, again, leave)] == [13, 13, 18]
    sizes = [size for commit in commits if (size := sum(key == id_ for key, _ in commit))]
    assert sizes in ([13, 5, 1], [13, 6])


async def test_a_round_that_is_cut_short_leaves_nothing_and_the_next_owner_seats_it(make_services, log, pairing):
    async with (services := make_services()).running("tournament"):
        id_ = (await services.tournament.open_tournament(by_hand(8))).tournament_id
        start = direct(services, id_, advance={})
        await pairing.begun.wait()
    with pytest.raises(NotOwnerError):
        await start
    assert await facts_in(log) == (entries := ["opening", *["entered"] * 8])
    pairing.may_go_on.set()
    async with (services := make_services()).running("tournament"):
        await direct(services, id_, advance={})
    assert await facts_in(log) == [*entries, "advance", "round_began", "table_seated", "table_seated"]


async def test_nothing_holds_a_closed_tournament_while_it_is_freed_in_slices(services, small_is_large, monkeypatch):
    """Or whatever held it would free all of it in one step."""
    watched, is_held, parts = [], asyncio.Future(), TournamentState.parts

    async def free(objects):
        is_held.set_result(watched[0]() is not None)

    monkeypatch.setattr(TournamentState, "parts", lambda state: watched.append(weakref.ref(state)) or parts(state))
    monkeypatch.setattr(handler, "free_in_slices", free)
    await host(services, application(8, 1, max_rounds=1))
    assert not await is_held


def signups(count):
    return [{"name": f"late {number}", "bot": "buyer", "house": True} for number in range(count)]


async def test_many_signups_are_matched_and_entered_in_slices(services, log, small_is_large, monkeypatch):
    tagged, most, tags = 0, 0, Tagger.tags

    def counting(*given):
        nonlocal tagged
        tagged += 1
        return tags(*given)

    def run_and_count(handle, run=asyncio.Handle._run):
        nonlocal most
        before = tagged
        run(handle)
        most = max(most, tagged - before)

    monkeypatch.setattr(Tagger, "tags", counting)
    monkeypatch.setattr(slices, "steady_clock", lambda: tagged)  # a row takes a millisecond
    monkeypatch.setattr(asyncio.Handle, "_run", run_and_count)
    async with services.running("tournament"):
        id_ = (await services.tournament.open_tournament(by_hand(4))).tournament_id
        entered = await direct(services, id_, enter={"signups": signups(100)})
        found = await services.tournament.match_signups(
            api.MatchSignupsRequest(tournament_id=id_, signups=signups(101))
        )
        await direct(services, id_, close_registration={})
    assert (entered.seq, entered.entered) == (5, 100)
    assert [match.player_id for match in found.matches] == [*(f"p{number}" for number in range(5, 105)), ""]
    assert (await facts_in(log))[5:106] == ["enter", *["entered"] * 100]
    assert slices.SLICE_MS <= most <= 2 * slices.SLICE_MS


async def test_a_result_waits_for_many_signups_and_their_refusal_stops_nothing(services, small_is_large, monkeypatch):
    result_waits, must_wait, directing = [], TournamentHandler._must_wait, TournamentAggregate.directing
    begun = asyncio.Event()

    def until_a_result_waits(aggregate, act, history):
        while act.HasField("enter") and not any(result_waits):
            begun.set()
            yield
        return (yield from directing(aggregate, act, history))

    monkeypatch.setattr(TournamentAggregate, "directing", until_a_result_waits)
    monkeypatch.setattr(
        TournamentHandler, "_must_wait", lambda *given: result_waits.append(must_wait(*given)) or result_waits[-1]
    )
    async with services.running("tournament"):
        id_ = (await services.tournament.open_tournament(by_hand(4))).tournament_id
        await direct(services, id_, advance={})
        late = direct(services, id_, enter={"signups": signups(5)})
        await begun.wait()
        async with services.running("game"), services.running("auction"), services.running("bank"):
            with pytest.raises(ConflictError, match="last round that can be entered"):
                await late

            async def is_played():
                return not (await services.tournament.get_agenda(api.GetAgendaRequest(tournament_id=id_))).in_play

            await until(is_played)


async def test_a_large_field_is_refused_as_a_small_one_is(services, small_is_large):
    request = by_hand(8)
    request.entrants[7].name = "BOT 0"
    with pytest.raises(InputError, match="Two entrants are called 'bot 0'"):
        await services.tournament.open_tournament(request)


async def test_a_crowd_shares_one_ranking_and_one_list_of_tables(services, small_is_large, monkeypatch):
    made = []
    for module, name in ((large_fields, "rank"), (reports, "_games_of")):
        function = getattr(module, name)
        monkeypatch.setattr(module, name, lambda *given, f=function: made.append(f.__name__) or f(*given))
    async with services.running("tournament"):
        id_ = (await services.tournament.open_tournament(by_hand(12))).tournament_id
        await direct(services, id_, advance={})
        pages = [{"tournament_id": id_, "page_size": 1, "page_token": token} for token in ("", "", "[1]", "[2]")]
        lines = await asyncio.gather(
            *(services.tournament.list_standings(api.ListStandingsRequest(**x)) for x in pages)
        )
        tables = [await services.tournament.list_tables(api.ListTablesRequest(**page)) for page in pages]
    assert (
        [page.standings[0].placed.rank for page in lines] == [page.tables[0].table for page in tables] == [1, 1, 2, 3]
    )
    assert made == ["rank", "_games_of"]


async def test_ratings_come_in_pages_best_first_and_leave_out_private_tournaments_if_asked(services):
    async def ratings(**wanted):
        pages = every_page(services.tournament.list_ratings, api.ListRatingsRequest(**wanted))
        return [line async for page in pages for line in page.ratings]

    private = application(8, 1, seed="2", max_rounds=1)
    private.terms.private = True
    await host(services, application(4, 1, max_rounds=1))
    public = await ratings()
    await host(services, private)
    whole = await ratings()
    marks = [line.rating.mu - 3 * line.rating.sigma for line in whole]
    assert (len(public), len(whole), marks) == (4, 8, sorted(marks, reverse=True))
    assert await ratings(page_size=1) == whole
    assert await ratings(page_size=3, public_only=True) == public
    assert not any(line in whole for line in public)
