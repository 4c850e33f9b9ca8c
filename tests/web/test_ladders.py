"""A ladder's code, output and roster reach only their author and a director, and uploads are bounded."""

import asyncio
import csv
import io
import random
from hashlib import sha256
from zipfile import ZipFile

import pytest

from rentier.domain.submissions.archive import MOST_BYTES
from tests.support.ladder import FakeRunner, ServedLadder, bot_file
from tests.web.test_access import bearer

ROSTER = [{"name": "Cy", "roster_id": "007", "email": "cy@example.org"}]


def rows_of(answer):
    return list(csv.DictReader(io.StringIO(answer.content.decode("utf-8-sig"))))


@pytest.mark.long
async def test_only_the_author_and_a_director_read_code_and_output_and_only_a_director_the_roster(site):
    async with site() as (server, http):
        ladder = await ServedLadder.made(server, ROSTER, open_to_code=True)
        ann, bob = await ladder.entrant("ann", with_a_bot=True), await ladder.entrant("bob")
        [version] = (await ann.list_versions()).versions
        await FakeRunner(server).run()
        [played] = (await ann.list_matches()).matches
        other, path = await ServedLadder.made(server), f"/api/ladders/{ladder.id}"

        async def answers(headers):
            def call(name, **fields):
                return http.post(f"/api/call/{name}", json={"ladder_id": ladder.id, **fields}, headers=headers)

            private = [
                await http.get(f"{path}/versions/{version.version}/code", headers=headers),
                await call("GetVersion", version=version.version),
                await call("GetProgramOutput", version=version.version, match=played.match.number),
                await call("ListVersions", player_id=version.player_id),
                await call("DirectLadder", act={"choose": version.version}),
            ]
            directors = [
                await http.get(f"{path}/results.csv", headers=headers),
                await http.get(f"{path}/results.json", headers=headers),
                await http.post(f"{path}/links.csv", json={}, headers=headers),
                await http.post(f"{path}/link", json={"player_id": version.player_id}, headers=headers),
                await call("AddToRoster", roster=[{"name": "Di"}]),
                await call("DirectLadder", act={"paused": True}),
            ]
            return [each.is_success for each in private], [each.is_success for each in directors]

        spectator = await server.caller("spectator", event_id=ladder.id)
        strangers = [bob, spectator, await other.entrant("ann"), await server.caller("director", event_id=other.id)]
        for headers in ({}, *map(bearer, strangers)):
            assert await answers(headers) == ([False] * 5, [False] * 6)
        assert await answers(bearer(ann)) == ([True] * 5, [False] * 6)
        assert await answers(bearer(ladder.director)) == ([True] * 5, [True] * 6)
        assert (await http.post("/api/roster", content=b"name\nann", headers=bearer(bob))).status_code == 403

        public = [(await http.get(f"/api/events/{ladder.id}/log")).raise_for_status().content]
        for name in ("ListLadders", "GetLadder", "GetLadderStandings", "GetRatingHistory", "ListMatches"):
            public.append(
                (await http.post(f"/api/call/{name}", json={"ladder_id": ladder.id})).raise_for_status().content
            )
        for secret in ("cy@example.org", "class Mine", f"v{version.version} in ladder", ladder.code):
            assert not any(secret.encode() in content for content in public)


@pytest.mark.long
async def test_a_private_ladder_and_its_games_are_hidden(site):
    async with site() as (server, http):
        ladder = await ServedLadder.made(server, setup={"private": True})
        ann = await ladder.entrant("ann", with_a_bot=True)
        await FakeRunner(server).run()
        game = (await ann.list_matches()).matches[0].result.games[0].game_id
        for headers, status in ((bearer(ann), 200), ({}, 404), (bearer(await server.caller("player", "eve")), 404)):
            answers = [
                await http.get(f"/api/{x}/log", headers=headers) for x in (f"events/{ladder.id}", f"games/{game}")
            ]
            for name in ("GetLadder", "GetLadderStandings", "GetRatingHistory", "ListMatches"):
                answers.append(await http.post(f"/api/call/{name}", json={"ladder_id": ladder.id}, headers=headers))
            assert [each.status_code for each in answers] == [status] * 6
            listed = (await http.post("/api/call/ListLadders", json={}, headers=headers)).json()["ladders"]
            assert len(listed) == (status == 200)


@pytest.mark.long
async def test_an_upload_comes_back_whole_and_one_that_is_refused_leaves_nothing(site):
    with ZipFile(packed := io.BytesIO(), "w") as archive:
        archive.writestr("bot.py", bot_file())
        archive.writestr("weights", random.Random(1).randbytes(600_000))
    async with site() as (server, http):
        ladder = await ServedLadder.made(server, submissions_per_day=1)
        ann, path = await ladder.entrant("ann"), f"/api/ladders/{ladder.id}"

        async def send(content, name="bot.zip"):
            return await http.post(f"{path}/submissions", params={"name": name}, content=content, headers=bearer(ann))

        async def first_line_for(declared, sent, headers):
            """The answer to an upload whose body never ends."""
            reader, writer = await asyncio.open_connection(http.base_url.host, http.base_url.port)
            lines = [f"POST {path}/submissions?name=bot.py HTTP/1.1", "host: here", f"content-length: {declared}"]
            writer.write("\r\n".join([*lines, *map(": ".join, headers.items()), "", ""]).encode() + sent)
            try:
                return await asyncio.wait_for(reader.readline(), 1 if sent else 30)
            except TimeoutError:
                return None
            finally:
                writer.close()

        async def of_undeclared_length():
            for _ in range((MOST_BYTES >> 20) + 1):
                yield bytes(1 << 20)

        assert b" 429 " in await first_line_for(MOST_BYTES + 1, b"", bearer(ann))
        assert b" 403 " in await first_line_for(1000, b"", {})
        assert await first_line_for(1000, bot_file(), bearer(ann)) is None
        assert (await send(of_undeclared_length())).json()["reason"] == "CODE_LIMIT"
        assert "not a zip archive" in (await send(b"nonsense")).json()["error"]
        assert "'bot.exe' cannot be submitted" in (await send(b"MZ", "bot.exe")).json()["error"]
        assert not (await ann.list_versions()).versions

        version = (await send(packed.getvalue())).json()["version"]
        code = await http.get(f"{path}/versions/{version['version']}/code", headers=bearer(ann))
        assert code.content == packed.getvalue()
        assert code.headers["content-disposition"] == "attachment"
        assert version["code_hash"] == sha256(code.content).hexdigest()
        assert (await send(bot_file(), "bot.py")).json()["reason"] == "QUOTA_LIMIT"
        for number, status in (("x", 400), ("-1", 400), ("9" * 30, 400), ("99", 403)):
            assert (await http.get(f"{path}/versions/{number}/code", headers=bearer(ann))).status_code == status


async def test_a_new_link_ends_the_old_one_and_every_address_of_a_ladder_leads_to_its_page(site):
    async with site() as (server, http):
        ladder = await ServedLadder.made(server, ROSTER)
        path, director = f"/api/ladders/{ladder.id}", bearer(ladder.director)
        [row] = rows_of(await http.post(f"{path}/links.csv", json={"site": "https://a.test"}, headers=director))
        assert (row["id"], row["name"], row["email"]) == ("007", "Cy", "cy@example.org")
        old = row["link"].removeprefix("https://a.test/join#token=")
        [result] = rows_of(await http.get(f"{path}/results.csv", headers=director))
        assert (result["id"], result["status"]) == ("007", "not submitted")

        async def own(token):
            return await http.post("/api/call/ListVersions", json={}, headers={"authorization": f"Bearer {token}"})

        assert (await own(old)).json()["name"] == "Cy"
        new = (await http.post(f"{path}/link", json={"player_id": result["player"]}, headers=director)).json()["token"]
        assert ((await own(old)).status_code, (await own(new)).json()["name"]) == (401, "Cy")
        assert (await http.post(f"{path}/link", json={"player_id": ["x"]}, headers=director)).status_code == 400
        for page in ("events", "play", "direct"):
            assert (await http.get(f"/{page}/{ladder.id}")).headers["location"] == f"/ladders/{ladder.id}"
