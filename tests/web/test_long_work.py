"""What takes long to make is made once, away from the games, and is the same wherever it is made."""

import asyncio
import io

import pytest
from openpyxl import load_workbook

from rentier.errors import DamagedLogError, UnavailableError
from rentier.records.json_lines import plain
from rentier.v1.tournament_service_pb2 import DirectRequest, ListStandingsRequest
from rentier.web import directing, downloads, fair_play, files, long_work
from rentier.web.files import File, FileCache
from rentier.web.json_messages import plain_in_slices
from rentier.web.visitor import Visitor
from tests.support.games import play
from tests.support.hosting import application, result_of
from tests.web.test_access import bearer


def counting(monkeypatch, module, name):
    calls, honestly = [], getattr(module, name)
    monkeypatch.setattr(module, name, lambda *given: calls.append(given) or honestly(*given))
    return calls


async def hosted(server, entrants=4, rounds=1):
    """The ids of a finished tournament, and of a game in it."""
    _, tables = await result_of(server.services.tournament, application(entrants, rounds, max_rounds=2))
    return tables[0].game_id.split("-")[0], tables[0].game_id


async def report_at(http, event, headers):
    while "read" in (found := (await http.get(f"/api/events/{event}/fair-play", headers=headers)).json()):
        pass
    return found


async def test_results_are_made_once_for_a_crowd_and_again_when_they_have_changed(site, monkeypatch):
    made = counting(monkeypatch, downloads, "render")
    async with site() as (server, http):
        event = (await (await server.caller("director")).create_tournament(rounds=1)).tournament_id
        address = f"/api/events/{event}/results.json"
        answers = [*await asyncio.gather(*(http.get(address) for _ in range(10))), await http.get(address)]
        assert ([answer.json()["standings"] for answer in answers], len(made)) == ([[]] * 11, 1)
        act = {"enter": {"signups": [{"name": "ann"}]}}
        await server.services.tournament.direct(DirectRequest(tournament_id=event, act=act))
        assert [line["name"] for line in (await http.get(address)).json()["standings"]] == ["ann"]


async def test_a_replay_is_kept_until_its_game_goes_on(site, monkeypatch):
    made = counting(monkeypatch, downloads, "replay_file")
    async with site() as (server, http):
        game, ann = await server.table("ann", bots=["buyer"])
        await (await ann.sit(event_id=game)).prompt()
        before = await http.get(f"/api/games/{game}/replay")
        await (await ann.sit(event_id=game)).play(lambda prompt: prompt.default_command)
        assert len((await http.get(f"/api/games/{game}/replay")).content) > len(before.content)
        _, game = await hosted(server)
        made.clear()
        first, second = [await http.get(f"/api/games/{game}/replay") for _ in range(2)]
        assert (first.status_code, first.content, len(made)) == (200, second.content, 1)


async def test_a_fair_play_report_reads_each_game_once(site, monkeypatch):
    read, reports = counting(monkeypatch, fair_play, "summarise"), counting(monkeypatch, fair_play, "report_on")
    async with site() as (server, http):
        (event, _), director = await hosted(server, 8), bearer(await server.caller("director"))
        found = [*await asyncio.gather(*(report_at(http, event, director) for _ in range(3)))]
        found.append(await report_at(http, event, director))
        assert ([each["games"] for each in found], len(read), len(reports)) == ([2] * 4, 2, 1)
        stranger = await server.caller("director", event_id=(await server.table("ann", "bob"))[0].split("-")[0])
        assert (await report_at(http, event, bearer(stranger)))["reason"] == "WRONG_EVENT"


def test_a_fair_play_report_is_the_same_from_what_was_kept_of_earlier_games():
    first, second = [(name, play(max_rounds=5, seed=seed)) for seed, name in enumerate("ab")]
    block, _ = fair_play._review(iter([first]))
    assert list(fair_play._review(iter([block, second])))[-1] == list(fair_play._review(iter([first, second])))[-1]


@pytest.mark.long
async def test_a_large_job_runs_in_a_worker_and_gives_the_same(site, monkeypatch):
    async def everything(http, director):
        paths = [f"events/{event}/results.{x}" for x in ("csv", "json")] + [f"games/{game}/replay"]
        found = [(await http.get(f"/api/{path}")).raise_for_status().content for path in paths]
        book = load_workbook(io.BytesIO((await http.get(f"/api/events/{event}/results.xlsx")).content))
        sheets = [await http.post("/api/sheet", content=x, headers=director) for x in (b"name\nann", b"a,b\n1,2")]
        return found, [list(x.values) for x in book], [x.json() for x in sheets], await report_at(http, event, director)

    workers = counting(monkeypatch, long_work, "in_worker")
    async with site() as (server, http):
        event, game = await hosted(server)
        on_a_thread = await everything(http, bearer(await server.caller("director")))
    assert not workers
    monkeypatch.setattr(downloads, "MOST_ROWS_ON_A_THREAD", 0)
    monkeypatch.setattr(long_work, "MOST_RECORDS_ON_A_THREAD", 0)
    monkeypatch.setattr(directing, "_MOST_SHEET_BYTES_ON_A_THREAD", 0)
    async with site() as (server, http):
        assert await everything(http, bearer(await server.caller("director"))) == on_a_thread
    assert len(workers) == 7


@pytest.mark.long
async def test_damage_that_a_worker_finds_is_named():
    entries = play(max_rounds=1)
    with pytest.raises(DamagedLogError, match="The log of game g is damaged at record 3"):
        await anext(long_work.computed(fair_play._review, [("g", entries[:3] + entries[4:])], is_small=False))


async def test_all_who_wait_for_a_file_that_is_never_current_share_the_next():
    cache, made = FileCache(), []

    async def is_current(version):
        return False

    async def make():
        made.append(File([bytes([len(made)])]))
        await asyncio.sleep(0)
        return made[-1], None

    assert await asyncio.gather(*(cache.get("k", is_current, make) for _ in range(9))) == [made[0], *[made[1]] * 8]


async def test_the_file_used_longest_ago_makes_room(monkeypatch):
    monkeypatch.setattr(files, "MOST_BYTES_KEPT", 20)
    cache, made = FileCache(), []

    async def is_current(version):
        return True

    for key in "abacab":

        async def make(key=key):
            made.append(key)
            return File([bytes(10)]), None

        await cache.get(key, is_current, make)
    assert made == list("abcb")


async def test_a_result_page_is_converted_in_slices_to_the_same_json(site):
    async with site() as (server, _):
        event, _ = await hosted(server)
        page = await server.services.tournament.list_standings(ListStandingsRequest(tournament_id=event))
    assert await plain_in_slices(page) == plain(page)
    assert len(page.standings) == 4


async def test_a_long_job_waits_for_a_service_that_is_still_catching_up():
    failures = [UnavailableError("Not yet.")]

    async def gateway(token, address, request, take):
        if failures:
            raise failures.pop()
        return "answer"

    assert await Visitor(gateway, "", "").ask_in_turn(None) == "answer"
