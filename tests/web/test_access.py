"""The web app gives nobody more than the gateway would."""

import asyncio
import json
import re
import threading

import pytest
from websockets.asyncio.client import connect
from websockets.exceptions import InvalidStatus

from rentier.web import calls, downloads
from rentier.web.assets import STATIC
from tests.support.hosting import until

GUEST_GAME = {"setup": {"bots": ["buyer"]}, "seats": 2}


def bearer(caller):
    return {"authorization": f"Bearer {caller.token}"}


async def first_word(http, path, greeting, **options):
    async with connect(str(http.base_url.join(path)).replace("http", "ws", 1), proxy=None, **options) as socket:
        await socket.send(greeting if isinstance(greeting, str) else json.dumps(greeting))
        return json.loads(await socket.recv())


async def test_a_private_game_stays_hidden_even_once_its_player_has_had_it_read(site):
    async with site() as (server, http):
        game, ann = await server.table("ann", bots=["buyer"], private=True)
        event, eve = game.split("-")[0], await server.caller("player", "eve")
        paths = [f"games/{game}/{x}" for x in ("log", "replay", "books")]
        paths += [f"events/{event}/{x}" for x in ("log", "results.csv")]
        assert "header" in await first_word(http, f"/live/games/{game}", {"token": ann.token})
        assert [(await http.get(f"/api/{x}", headers=bearer(ann))).status_code for x in paths] == [200] * 5
        for headers, token in (({}, ""), (bearer(eve), eve.token)):
            assert [(await http.get(f"/api/{x}", headers=headers)).status_code for x in paths] == [404] * 5
            assert (await first_word(http, f"/live/games/{game}", {"token": token}))["status"] == 404
            assert "status" in await first_word(http, f"/live/seats/{event}", {"token": token, "game": game})
            assert (await http.post("/api/call/ListEvents", json={}, headers=headers)).json()["events"] == []


async def test_only_a_director_directs(site):
    async with site() as (server, http):
        game, ann = await server.table("ann", bots=["buyer"])
        event = game.split("-")[0]
        for headers in ({}, bearer(ann)):
            answers = [
                await http.get(f"/api/events/{event}/pace", headers=headers),
                await http.get(f"/api/events/{event}/fair-play", headers=headers),
                await http.post(f"/api/events/{event}/links.csv", json={}, headers=headers),
                await http.post("/api/sheet", content=b"name\nann", headers=headers),
                await http.post("/api/call/CreateTournament", json={}, headers=headers),
                await http.post("/api/call/GetCode", json={"tournament_id": event}, headers=headers),
                await http.post(
                    "/api/call/Direct", json={"tournament_id": event, "act": {"pause": {}}}, headers=headers
                ),
            ]
            assert [answer.status_code for answer in answers] == [403] * 7
        assert (await http.post("/api/call/RenewToken", json={})).status_code == 400


@pytest.mark.parametrize(("guests", "statuses"), [("play", [200, 200]), ("watch", [200, 401]), ("nothing", [401, 401])])
async def test_what_guests_may_do_is_a_setting(site, guests, statuses):
    async with site(guests=guests) as (server, http):
        answers = [
            await http.post("/api/call/ListEvents", json={}),
            await http.post("/api/guest-game", json=GUEST_GAME),
        ]
        assert [answer.status_code for answer in answers] == statuses
        made = await (await server.caller("director")).create_game(seats=2)
        joined = await http.post("/api/call/Register", json={"code": made.code, "name": "ann"})
        assert joined.json()["grant"]["event_id"] == made.event_id


async def test_a_guest_gets_only_a_code_and_only_so_many(site, monkeypatch):
    monkeypatch.setattr(calls, "GUEST_GAMES_AN_HOUR", 1)
    async with site() as (_, http):
        for wrong in ({"request_id": "anothers"}, {"setup": {"seed": "1"}}, {"seats": 1}):
            assert (await http.post("/api/guest-game", json=GUEST_GAME | wrong)).status_code == 400
        assert (await http.post("/api/guest-game", json=GUEST_GAME | {"setup": {"bots": ["none"]}})).status_code == 400
        assert set((await http.post("/api/guest-game", json=GUEST_GAME)).json()) == {"game_id", "event_id", "code"}
        assert "1 games an hour" in (await http.post("/api/guest-game", json=GUEST_GAME)).json()["error"]


async def test_another_site_can_neither_post_nor_open_a_socket(site):
    async with site() as (_, http):
        for headers in ({"origin": "http://other.example"}, {"origin": "null"}, {"sec-fetch-site": "same-site"}):
            assert (await http.post("/api/guest-game", json=GUEST_GAME, headers=headers)).json()[
                "reason"
            ] == "OTHER_SITE"
        with pytest.raises(InvalidStatus):
            await first_word(http, "/live/games/a-1-1", {}, origin="http://other.example")
        own = await http.post("/api/call/ListEvents", json={}, headers={"origin": str(http.base_url).rstrip("/")})
        assert own.json()["events"] == []
        for path in ("/", "/nope", "/static/api.js", "/api/about", "/api/games/a-1-1/log"):
            headers = (await http.get(path)).headers
            assert headers["content-security-policy"].startswith("default-src 'none'; script-src 'self';")
            assert (headers["referrer-policy"], "set-cookie" in headers) == ("no-referrer", False)


async def test_a_request_that_makes_no_sense_is_refused_in_words(site):
    bodies = [b"", b"[]", b"\xff", b"[" * 10**5, b'{"nope": 1}', b'{"page_size": "x"}', b'{"event_id": "\\ud800"}']
    async with site() as (server, http):
        for body in bodies:
            assert (await http.post("/api/call/ListEvents", content=body)).status_code == 400, body[:20]
        assert "at most 512 kB" in (await http.post("/api/call/Act", content=bytes(600_000))).json()["error"]
        assert (await http.post("/api/call/IssueToken", json={})).status_code == 404
        assert (await first_word(http, "/live/games/a-1-1", "?"))["status"] == 400
        assert (await first_word(http, "/live/games/a-1-1", {"token": [1], "have": "x"}))["status"] == 401
        sheet = await http.post(
            "/api/sheet?name=a.pdf", content=b"%PDF-1", headers=bearer(await server.caller("director"))
        )
        assert "a.pdf" in sheet.json()["error"]


def test_the_pages_name_no_other_site():
    addresses = {found for path in STATIC.iterdir() for found in re.findall(r"https?://[^\s\"']+", path.read_text())}
    assert addresses == {"http://www.w3.org/2000/svg"}


@pytest.mark.long
async def test_a_crowd_shares_one_audit_and_cannot_queue_work_without_end(site, monkeypatch):
    audits, go_on = [], threading.Event()

    def slowly(entries, honestly=downloads.books_of):
        audits.append(go_on.wait(60))
        return honestly(entries)

    monkeypatch.setattr(downloads, "books_of", slowly)
    async with site() as (server, http):
        director = await server.caller("director")
        games = [(await director.create_game(setup={"bots": ["buyer"] * 2, "max_rounds": 1})).game_id for _ in range(4)]

        async def are_sealed():
            return sum(game.finished for game in (await director.list_games()).games) == len(games)

        await until(are_sealed)
        asking = [asyncio.create_task(http.get(f"/api/games/{game}/books")) for game in games * 5]
        assert (await next(asyncio.as_completed(asking))).json()["reason"] == "RATE_LIMIT"
        assert (await http.get(f"/api/events/{games[0].split('-')[0]}/results.csv")).status_code == 200
        go_on.set()
        passed = {answer.json()["verdict"]["game_id"] for answer in await asyncio.gather(*asking) if answer.is_success}
        assert len(audits) == len(passed) >= 3
